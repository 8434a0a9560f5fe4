-- A release before the minimum hold is over: leaves the hold to expire after `ttl`. Granted if it was whole.

local commands = load('commands')

return function(group)
  local holds = commands.open(group)
  commands.each(group, function(command, ttl)
    holds.shorten(command, ttl)
    for _, key in ipairs(line and command.keys or {}) do line.shortened(key) end
    if not holds.has(command, command.id) then return REFUSED end
  end)
  holds.save()
end
