-- Running bayesquiz, and stopping a render.

-- Quarto carries on after a filter's error(), and would publish the page with a hole in it.
local function stop(message)
  io.stderr:write("\nbayesquiz: " .. message .. "\n")
  os.exit(1)
end

-- With the Python that installed the extension in `folder` or, on another computer, the command on the PATH.
local function ask(folder, about, input)
  local commands = { { "bayesquiz", { "embed", "--from-quarto", about } } }
  local file = io.open(pandoc.path.join({ folder, "python.txt" }))
  if file then
    table.insert(commands, 1, { file:read("l"), { "-m", "bayesquiz", "embed", "--from-quarto", about } })
    file:close()
  end
  for _, command in ipairs(commands) do
    local has_run, output = pcall(pandoc.pipe, command[1], command[2], input)
    if has_run then return output end
    if type(output) == "table" and output.error_code == 2 then stop("put right what is listed above") end
  end
  stop("the program could not be run; install bayesquiz, and run `bayesquiz embed --quarto` on this folder again")
end

return { stop = stop, ask = ask }
