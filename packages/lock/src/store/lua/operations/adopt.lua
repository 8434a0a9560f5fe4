-- Hands a hold from one holder to the next, whose id the command has. Only the present holder can be
-- replaced, so of two that adopt the same token, at most one gets a majority.

local commands = load('commands')

return function(group)
  local holds = commands.open(group)
  commands.each(group, function(command, token, permits, from, ttl)
    -- The adopter has no earlier vote here that it could be reclaiming.
    if recoveringMs > 0 then return load('obstacle').recovery() end
    -- A repeated command finds its work done.
    if not holds.has(command, command.id, permits) then
      if not holds.has(command, from, permits) then return REFUSED end
      holds.rewrite(command, from, token)
    end
    holds.prolong(command, ttl)
  end)
  holds.save()
end
