-- The filter's first step. Call-outs and questions become Quarto's own, and the other blocks are marked for the second.

local replace_blocks = require("fences")
local common = require("common")
local stop, markdown, is_live = common.stop, common.markdown, common.is_live

local CALL_OUTS = { note = { "note", "Note" }, warning = { "warning", "Take care" }, takeaways = { "tip", "Key takeaways" } }

local function call_out(kind, attributes, text)
  return pandoc.Div(markdown(text), pandoc.Attr("", { "callout-" .. kind }, attributes))
end

local function question(block)
  local asked, answer = block.rest, block.text
  if asked == "" then asked, answer = block.text:match("^(.-)\n[ \t]*%-%-%-+[ \t]*\n(.*)$") end
  if not asked then stop(quarto.doc.input_file .. ": write the question, then a line of three dashes, then its answer") end
  local made = markdown(asked)
  if is_live then made:insert(call_out("tip", { title = "Answer", collapse = "true", icon = "false" }, answer)) end
  return pandoc.Div(made)
end

local function broken(name)
  stop(quarto.doc.input_file .. ": Quarto cannot read a block '" .. name .. "' here. With words after its name, it " ..
    "must open and close with backticks, and have no empty line inside; for paragraphs, use one of Quarto's call-outs")
end

local function marked(block)
  local look = CALL_OUTS[block.name]
  if look then return call_out(look[1], { title = block.rest ~= "" and block.rest or look[2] }, block.text) end
  if block.name == "question" then return question(block) end
  return pandoc.Div({}, { ["bayesquiz-block"] = quarto.base64.encode(quarto.json.encode(block)) })
end

function Pandoc(document)
  document.blocks = replace_blocks(document.blocks, marked, broken)
  return document
end
