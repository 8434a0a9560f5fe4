-- Brings a lease that a majority has just confirmed, and its counters, to a node that lacks them.

local commands = load('commands')

return function(group)
  local holds = commands.open(group)
  commands.each(group, function(command, token, permits, ttl)
    load('lift')(command.keys, token)
    holds.put(command, token, permits, ttl)
  end)
  holds.save()
end
