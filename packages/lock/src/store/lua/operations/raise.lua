-- Step 4 of the token protocol: agrees to the token, and lifts the counters to it. Without either of the
-- two conditions, two owners could be issued the same token.

local commands = load('commands')

return function(group)
  local holds = commands.open(group)
  commands.each(group, function(command, token, permits)
    if recoveringMs > 0 then return load('obstacle').recovery() end
    if not holds.has(command, command.id, permits) then return REFUSED end
    if holds.isPast(command, token) then return REFUSED end
    load('lift')(command.keys, token)
    holds.rewrite(command, command.id, token)
  end)
  holds.save()
end
