-- The filter's second step, once Quarto has dropped hidden content: blocks are live in HTML, and printed elsewhere.

local common = require("common")
local stop, markdown, is_live = common.stop, common.markdown, common.is_live

-- Front matter as plain text, lists and tables.
local function plain(value)
  local kind = pandoc.utils.type(value)
  if kind ~= "table" and kind ~= "List" then return pandoc.utils.stringify(value) end
  local made = {}
  for key, each in pairs(value) do made[key] = plain(each) end
  return made
end

-- With the Python that installed this filter or, on another computer, the command on the PATH.
local function ask_bayesquiz(request)
  local commands = { { "bayesquiz", { "embed", "--from-quarto" } } }
  local file = io.open(quarto.utils.resolve_path("python.txt"))
  if file then
    table.insert(commands, 1, { file:read("l"), { "-m", "bayesquiz", "embed", "--from-quarto" } })
    file:close()
  end
  for _, command in ipairs(commands) do
    local has_run, output = pcall(pandoc.pipe, command[1], command[2], quarto.json.encode(request))
    if has_run then return quarto.json.decode(output) end
    if type(output) == "table" and output.error_code == 2 then stop("put right what is listed above") end
  end
  stop("the program could not be run; install bayesquiz, and run `bayesquiz embed --quarto` on this folder again")
end

function Pandoc(document)
  local wanted = {}
  document = document:walk({
    Div = function(div)
      local mark = div.attributes["bayesquiz-block"]
      if not mark then return nil end
      wanted[#wanted + 1] = quarto.json.decode(quarto.base64.decode(mark))
      div.attributes["bayesquiz-block"] = tostring(#wanted)
      return div
    end,
  })
  if #wanted == 0 then return document end

  local answer = ask_bayesquiz({
    file = quarto.doc.input_file,
    project = quarto.project.directory or pandoc.path.directory(quarto.doc.input_file),
    extension = pandoc.path.directory(quarto.utils.resolve_path("make-blocks.lua")),
    is_live = is_live,
    blocks = wanted,
    settings = document.meta.bayesquiz and plain(document.meta.bayesquiz),
  })
  for _, notice in ipairs(answer.notices) do quarto.log.warning(notice) end
  if is_live then quarto.doc.add_html_dependency({ name = "bayesquiz-" .. answer.version, version = "1", scripts = { "bayesquiz.js" } }) end
  return document:walk({
    Div = function(div)
      local piece = answer.pieces[tonumber(div.attributes["bayesquiz-block"] or 0)]
      if piece then return is_live and pandoc.RawBlock("html", piece) or markdown(piece) end
    end,
  })
end
