-- An exclusive hold: the holder is the value of each of its keys. See commands.lua.

local values = load('values')

return function(current)
  local holds = {}

  local function isHeldBy(key, holder)
    local value = current[key]
    return value == holder or (value and not values.permits(value) and values.holder(value) == holder)
  end

  local function write(key, value, ...)
    if call('SET', key, value, ...) then current[key] = value end
    if line then line.changed(key) end
  end

  function holds.has(command, holder)
    for i = 1, #command.keys do
      if not isHeldBy(command.keys[i], holder) then return false end
    end
    return true
  end

  -- Never shortens: a repeated or overtaken command must not cut a lease that its holder counts on.
  function holds.prolong(command, ttl)
    for i = 1, #command.keys do
      local key = command.keys[i]
      if call('PTTL', key) < ttl + 0 then call('PEXPIRE', key, ttl) end
    end
  end

  -- Shortens those of the keys that it has. It never prolongs, so it may come late.
  function holds.shorten(command, ttl)
    for _, key in ipairs(command.keys) do
      if isHeldBy(key, command.id) and call('PTTL', key) > tonumber(ttl) then call('PEXPIRE', key, ttl) end
    end
  end

  -- Whether this node has given the hold, or anyone since, a counter above the token.
  function holds.isPast(command, token)
    local found = load('counters').read(command.keys, token)
    return found ~= nil and math.max(unpack(found)) > tonumber(token)
  end

  -- Makes the command's id the holder of what `holder` has, under this token.
  function holds.rewrite(command, _holder, token)
    for _, key in ipairs(command.keys) do write(key, values.exclusive(command.id, token), 'KEEPTTL') end
  end

  -- Takes those of the keys that are free.
  function holds.put(command, token, _permits, ttl)
    for _, key in ipairs(command.keys) do
      if not current[key] then write(key, values.exclusive(command.id, token), 'NX', 'PX', ttl) end
    end
  end

  -- Takes the keys, also from a lower token. Returns false if a later holder has had one of them.
  function holds.reclaim(command, token, _permits, ttl)
    for _, key in ipairs(command.keys) do
      local value = current[key]
      -- A snapshot may have the lease from before its adoption, which is no later holder whatever the counter says.
      local isOwn = isHeldBy(key, command.id) or (value and values.precedes(values.holder(value), command.id))
      if not isOwn then
        -- The floor says nothing about a free key: other leases' reclaims may have raised it.
        local counter = call('ZSCORE', COUNTERS, key)
        if counter and tonumber(counter) > tonumber(token) then return false end
        if value and not counter and (values.token(value) or math.huge) > tonumber(token) then return false end
        if value and values.precedes(command.id, values.holder(value)) then return false end
        if call('PTTL', key) == -1 then return false end
      end
    end
    for _, key in ipairs(command.keys) do
      if not isHeldBy(key, command.id) then write(key, values.exclusive(command.id, token), 'PX', ttl) end
    end
    return true
  end

  -- Every write above has gone to Redis already.
  function holds.save() end

  return holds
end
