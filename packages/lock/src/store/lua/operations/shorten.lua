-- A release before the minimum hold is over: leaves the hold to expire after `ttl`.

local commands = load('commands')

return function(group)
  local holds = commands.open(group)
  commands.each(group, function(command, ttl)
    if not holds.has(command, command.id) then return REFUSED end
    holds.shorten(command, ttl)
  end)
  holds.save()
end
