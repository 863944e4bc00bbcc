-- What both steps of the filter use.

local function markdown(text)
  return pandoc.read(text, "markdown").blocks
end

return { stop = require("program").stop, markdown = markdown, is_live = quarto.doc.is_format("html:js") }
