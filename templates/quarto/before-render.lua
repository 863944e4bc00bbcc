-- Has bayesquiz look over the project's files, before Quarto takes its titles and settings from them.

local folder = pandoc.path.directory(PANDOC_SCRIPT_FILE)
dofile(pandoc.path.join({ folder, "program.lua" })).ask(folder, "sources", "")
