-- Gives up a ticket's places in line.

return function(group)
  if not line then return end
  load('commands').each(group, function(command)
    for _, key in ipairs(command.keys) do line.leave(key, command.id) end
  end)
end
