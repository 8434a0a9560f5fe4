-- Makes a hold last at least `ttl` more.
--
-- A recovering node may have forgotten a grant to anyone, so it votes only for a lease whose earlier vote
-- here has not run out, which is what `mayReclaim` says. Nobody else can have been granted the keys in
-- that time, so such a lease takes them back. That is a reclaim.

local commands = load('commands')

return function(group)
  local holds, isRecovering = commands.open(group), recoveringMs > 0
  commands.each(group, function(command, token, permits, ttl, mayReclaim)
    local isReclaim = isRecovering and mayReclaim == 'true'
    if not holds.has(command, command.id, permits) then
      if not (isReclaim and holds.reclaim(command, token, permits, ttl)) then return REFUSED end
      load('lift')(command.keys, token)
    end
    holds.prolong(command, ttl)
    if isRecovering and not isReclaim then return load('obstacle').recovery() end
  end)
  holds.save()
end
