-- Step 2 of the token protocol, for a shared lock: adds a share, with `weight` permits if there is a limit,
-- and moves the key's counter. A share that the owner has already, after a resend, is granted as it is.

local counters, firstShares = load('counters'), load('firstShares')

return function(group, ttl, proposal, limit, weight)
  local ttlMs = tonumber(ttl)
  limit, weight = tonumber(limit), tonumber(weight)

  -- Sharers need no order among themselves, so all of a key's in this group get the same counter.
  local found, counterOf, lifts = counters.read(group.keys, proposal), {}, {}
  for i = 1, found and #group.keys or 0, 2 do
    if found[i] >= tonumber(proposal) then counterOf[group.keys[i]] = found[i] + 1 end
  end

  local function grant(token, permits)
    if token == proposal and permits == '' then return nil end
    local counter = token == proposal and '' or ',"counter":' .. token
    return format('{"type":"granted","permits":[%s]%s}', permits, counter)
  end

  if not found and recoveringMs <= 0 and firstShares.applyTo(group) then
    return firstShares.take(group, ttl, proposal, limit, weight, grant)
  end

  local commands, obstacle = load('commands'), load('obstacle')
  local holds, values = commands.open(group)
  commands.each(group, function(command, ticket, firstPermit)
    local key, set = command.keys[1], holds.setOf(command)
    local share = set and set:find(command.id)
    if share then return grant(share.token, share.permits) end

    local refusal = obstacle.toShare(key, values[key], set, ticket, limit, weight)
    if refusal then return refusal end
    if recoveringMs > 0 then return obstacle.recovery() end
    if (counterOf[key] or 0) > 9007199254740991 then return '{"type":"exhausted"}' end

    local token = counterOf[key] and format('%.0f', counterOf[key]) or proposal
    local permits = set:pickPermits(limit, weight, firstPermit + 0)
    holds.add(command, token, permits, ttlMs)
    lifts[#lifts + 1], lifts[#lifts + 2] = token, key
    return grant(token, permits)
  end)

  -- Counters before the keys say that they are shared, for the reason given in acquire.lua.
  counters.write(lifts)
  holds.save()
end
