-- Finds bayesquiz's fenced blocks in a document.
--
-- Pandoc takes a fence with words after its name for inline code, and joins its lines. So such a block is looked up in
-- the source text, by its characters other than white space.

local NAMES = { exercise = true, figure = true, progress = true, question = true, note = true, warning = true, takeaways = true }

local function without_spaces(text)
  return (text:gsub("[ \t\r\n]", ""))
end

local function lines_of(path)
  local lines, file = {}, io.open(path, "rb")
  if file then
    for line in file:lines() do lines[#lines + 1] = line:gsub("\r$", "") end
    file:close()
  end
  return lines
end

-- The block that opens on this line, if one does. `margin` is that of a list or a quotation around it.
local function block_at(lines, start)
  local margin, ticks, name, rest = lines[start]:match("^([ \t>]*)(```+)[ \t]*(%a+)([^`]*)$")
  if not NAMES[name] then return nil end
  local body = {}
  for at = start + 1, #lines do
    if lines[at]:match("^[ \t>]*" .. ticks .. "`*[ \t]*$") then
      return { name = name, rest = rest:match("^[ \t]*(.-)[ \t]*$"), text = table.concat(body, "\n") }
    end
    body[#body + 1] = lines[at]:sub(math.min(#lines[at]:match("^[ \t>]*"), #margin) + 1)
  end
end

local function written_blocks()
  local found = {}
  -- What Pandoc reads has the included files and a book's chapters, but only the document has the right line numbers.
  for _, path in ipairs({ PANDOC_STATE.input_files[1], quarto.doc.input_file }) do
    local lines = lines_of(path)
    for at = #lines, 1, -1 do
      local block = block_at(lines, at)
      if block then
        block.line = path == quarto.doc.input_file and at or nil
        found[without_spaces(block.name .. block.rest .. block.text)] = block
      end
    end
  end
  return found
end

local function is_on_own_line(inlines, at)
  local before, after = inlines[at - 1], inlines[at + 1]
  return (not before or before.t == "SoftBreak") and (not after or after.t == "SoftBreak")
end

-- Replaces each block with what `replacement` gives for its {name, rest, text, line, chapter}.
-- `broken` is called with the name of one that Pandoc has taken apart.
return function(blocks, replacement, broken)
  local written, chapter = written_blocks(), nil

  local function replace(block)
    return replacement({ name = block.name, rest = block.rest, text = block.text, line = block.line, chapter = chapter })
  end

  -- In a book that is rendered as one document, this comment starts each file.
  local function note_chapter(raw)
    local about = raw.text:match("^<!%-%- quarto%-file%-metadata: (%S+) %-%->")
    if about then chapter = quarto.json.decode(quarto.base64.decode(about)).bookItemFile end
  end

  local function in_paragraph(paragraph)
    local made, words, has_block = pandoc.Blocks({}), pandoc.Inlines({}), false
    for at, inline in ipairs(paragraph.content) do
      local name = inline.t == "Str" and (inline.text:match("^```+(%a+)$") or at == 2 and inline.text:match("^~+(%a+)$"))
      if NAMES[name] then broken(name) end
      local block = inline.t == "Code" and is_on_own_line(paragraph.content, at) and written[without_spaces(inline.text)]
      if block then
        if #words > 1 then made:insert(pandoc.Para(words)) end
        made:insert(replace(block))
        words, has_block = pandoc.Inlines({}), true
      else
        words:insert(inline)
      end
    end
    if #words > 0 then made:insert(pandoc.Para(words)) end
    return has_block and made or nil
  end

  local function in_code(code)
    local name = code.classes[1]
    if not NAMES[name] then return nil end
    return replace(written[without_spaces(name .. code.text)] or { name = name, rest = "", text = code.text })
  end

  return blocks:walk({ traverse = "topdown", Para = in_paragraph, Plain = in_paragraph, CodeBlock = in_code, RawBlock = note_chapter })
end
