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

-- A comment leaves its line breaks, so that errors keep their lines. One that is shown as code stays.
local function without_comments(text)
  local kept, at = {}, 1
  while true do
    local start = text:find("<!--", at, true)
    if not start then return table.concat(kept) .. text:sub(at) end
    local _, ending = text:find("-->", start, true)
    ending = ending or #text
    local comment = text:sub(start, ending)
    local is_code = text:sub(start - 1, start - 1) == "`" and text:sub(ending + 1, ending + 1) == "`"
    kept[#kept + 1] = text:sub(at, start - 1) .. (is_code and comment or comment:gsub("[^\n]", ""))
    at = ending + 1
  end
end

local function marked(block)
  block.rest, block.text = without_comments(block.rest):match("^(.-)[ \t]*$"), without_comments(block.text)
  local look = CALL_OUTS[block.name]
  if look then return call_out(look[1], { title = block.rest ~= "" and block.rest or look[2] }, block.text) end
  if block.name == "question" then return question(block) end
  return pandoc.Div({}, { ["bayesquiz-block"] = quarto.base64.encode(quarto.json.encode(block)) })
end

-- Quarto numbers its own exercises, so one of ours inside takes no second number.
local function labelled(div)
  if not div.identifier:match("^exr%-") then return nil end
  return div:walk({
    Div = function(inner)
      if not inner.attributes["bayesquiz-block"] then return nil end
      inner.attributes["bayesquiz-labelled"] = "true"
      return inner
    end,
  })
end

function Pandoc(document)
  document.blocks = replace_blocks(document.blocks, marked, broken):walk({ Div = labelled })
  return document
end
