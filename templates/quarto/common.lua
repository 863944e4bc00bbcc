-- What both steps of the filter use.

-- Quarto carries on after a filter's error(), and would publish the page with a hole in it.
local function stop(message)
  io.stderr:write("\nbayesquiz: " .. message .. "\n")
  os.exit(1)
end

local function markdown(text)
  return pandoc.read(text, "markdown").blocks
end

return { stop = stop, markdown = markdown, is_live = quarto.doc.is_format("html:js") }
