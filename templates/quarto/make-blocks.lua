-- The filter's second step, once Quarto has dropped hidden content: blocks are live in HTML, and printed elsewhere.

local common = require("common")
local markdown, is_live = common.markdown, common.is_live

-- Front matter as plain text, lists and tables.
local function plain(value)
  local kind = pandoc.utils.type(value)
  if kind ~= "table" and kind ~= "List" then return pandoc.utils.stringify(value) end
  local made = {}
  for key, each in pairs(value) do made[key] = plain(each) end
  return made
end

local function ask_bayesquiz(request)
  return quarto.json.decode(require("program").ask(request.extension, "blocks", quarto.json.encode(request)))
end

-- What sets a printed piece apart from its neighbours, whatever the book does with its own paragraphs.
local AROUND = {
  typst = {
    "#block(width: 100%, above: 1.6em, below: 1.6em)[#set par(first-line-indent: 0pt, spacing: 0.9em)\n" ..
      "#set enum(indent: 1.8em)\n#set align(left)\n",
    "]",
  },
  latex = { "\\par\\bigskip\\begingroup\\setlength{\\parindent}{0pt}\\setlength{\\parskip}{0.5em}", "\\par\\endgroup\\bigskip" },
}

local function printed(piece)
  local blocks, around = markdown(piece), AROUND[FORMAT]
  if around and #blocks > 0 then
    blocks:insert(1, pandoc.RawBlock(FORMAT, around[1]))
    blocks:insert(pandoc.RawBlock(FORMAT, around[2]))
  end
  return blocks
end

function Pandoc(document)
  local wanted = {}
  document = document:walk({
    Div = function(div)
      local mark = div.attributes["bayesquiz-block"]
      if not mark then return nil end
      wanted[#wanted + 1] = quarto.json.decode(quarto.base64.decode(mark))
      wanted[#wanted].has_host_label = div.attributes["bayesquiz-labelled"] ~= nil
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
      if piece then return is_live and pandoc.RawBlock("html", piece) or printed(piece) end
    end,
  })
end
