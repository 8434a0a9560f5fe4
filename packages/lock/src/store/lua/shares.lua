-- A shared hold: one share in its key's set, with its own expiry and any permits. See commands.lua.

local nowMs = load('time')
local values = load('values')

return function(current)
  local holds, sets, opened = {}, {}, {}

  local function open(command, value)
    local key = command.keys[1]
    sets[key] = load('shareSet').open(key, command.sharesKey, value)
    opened[#opened + 1] = sets[key]
    if sets[key]:dropExpired() and line then
      line.freed(key)
      line.changed(key)
    end
    return sets[key]
  end

  -- The key's shares, or nil if it is held in another way.
  function holds.setOf(command)
    local key = command.keys[1]
    if sets[key] then return sets[key] end
    if values.permits(current[key]) then return open(command, current[key]) end
    if not current[key] and call('PTTL', key) == -2 then return open(command, nil) end
  end

  local function find(command, holder)
    local set = holds.setOf(command)
    return set and set:find(holder), set
  end

  local function replace(command, holder, changes)
    local share, set = find(command, holder)
    set:expiryOf(share)
    set:remove(share)
    for field, value in pairs(changes) do share[field] = value end
    set:add(share)
  end

  local function changed(command)
    if line then line.changed(command.keys[1]) end
  end

  function holds.add(command, token, permits, ttl)
    holds.setOf(command):add({ holder = command.id, expiry = nowMs() + ttl, token = token, permits = permits })
    changed(command)
  end

  -- Without `permits`, any share of this holder counts.
  function holds.has(command, holder, permits)
    local share = find(command, holder)
    return share ~= nil and (permits == nil or share.permits == permits)
  end

  function holds.prolong(command, ttl)
    local share, set = find(command, command.id)
    if set:expiryOf(share) < nowMs() + ttl then replace(command, command.id, { expiry = nowMs() + ttl }) end
  end

  function holds.shorten(command, ttl)
    local share, set = find(command, command.id)
    if share and set:expiryOf(share) > nowMs() + ttl then replace(command, command.id, { expiry = nowMs() + ttl }) end
  end

  -- Other sharers move the key's counter all the time, so what counts is what this share was given.
  function holds.isPast(command, token)
    return tonumber(find(command, command.id).token) > tonumber(token)
  end

  function holds.rewrite(command, holder, token)
    replace(command, holder, { holder = command.id, token = token })
    changed(command)
  end

  function holds.remove(command)
    local share, set = find(command, command.id)
    if not share then return false end
    set:remove(share)
    if line then line.freed(command.keys[1]) end
    changed(command)
    return true
  end

  -- Takes the share if its permits are free. It gives up any other numbers that this node had picked.
  function holds.put(command, token, permits, ttl)
    local share, set = find(command, command.id)
    if not set or (share and share.permits == permits) then return end
    holds.remove(command)
    for number in string.gmatch(permits, '%d+') do
      if set:isOut(tonumber(number)) then return end
    end
    holds.add(command, token, permits, ttl)
  end

  -- The other shares that have one of these permits.
  local function rivalsOf(command, set, permits)
    local wanted, isContested = {}, false
    for number in string.gmatch(permits, '%d+') do
      wanted[number] = true
      isContested = isContested or set:isOut(tonumber(number))
    end
    local rivals = {}
    for _, share in ipairs(isContested and set:all() or {}) do
      local isRival = false
      for number in string.gmatch(share.permits, '%d+') do isRival = isRival or wanted[number] end
      if isRival and share.holder ~= command.id then rivals[#rivals + 1] = share end
    end
    return rivals
  end

  -- Takes the share, also from a lower token. Returns false if a later holder is in the way.
  function holds.reclaim(command, token, permits, ttl)
    local key, set = command.keys[1], holds.setOf(command)
    if not set then
      local other = current[key] and values.token(current[key])
      if not other or other > tonumber(token) then return false end
      set = open(command, nil)
    end
    local rivals = rivalsOf(command, set, permits)
    for _, rival in ipairs(rivals) do
      -- A snapshot may have this share from before its adoption, with a counter that the token did not take.
      local isHigher = tonumber(rival.token) > tonumber(token) and not values.precedes(rival.holder, command.id)
      if isHigher or values.precedes(command.id, rival.holder) then return false end
    end
    for _, rival in ipairs(rivals) do set:remove(rival) end
    holds.put(command, token, permits, ttl)
    return true
  end

  function holds.save()
    for _, set in ipairs(opened) do set:save() end
  end

  return holds
end
