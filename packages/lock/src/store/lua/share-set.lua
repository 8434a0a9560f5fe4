-- The shares of one key. The key itself says that it is shared and which permits are out (values.lua),
-- and it lives as long as its longest share, which keeps every exclusive locker away. Beside it is a
-- sorted set with equal scores, so ordered by its members, of which each share has two:
--   h <holder> NUL <expiry in ms> NUL <token> NUL <permits, with commas> NUL
--   t <expiry in ms, padded> NUL <holder> NUL
-- Finding a share by its holder, and the first and last to expire, thus never reads the others.

local values = load('values')

local function byHolder(share)
  return 'h' .. share.holder .. '\0' .. format('%.0f', share.expiry) .. '\0' .. share.token .. '\0' .. share.permits .. '\0'
end

local function byExpiry(share)
  return format('t%015.0f', share.expiry) .. '\0' .. share.holder .. '\0'
end

local function read(entry)
  local holder, expiry, token, permits = unpackFields('ssss', entry, 2)
  return { holder = holder, expiry = tonumber(expiry), token = token, permits = permits }
end

-- `permits` is nil if the key was not shared, and then what the set has is left from an earlier time.
return function(key, setKey, permits)
  local set, isEmpty, isChanged, last = {}, permits == nil, false, nil
  local hasLeftovers = isEmpty
  permits = permits or ''

  local function between(from, to, ...)
    return isEmpty and {} or call('ZRANGEBYLEX', setKey, '[' .. from, '(' .. to, ...)
  end

  local function markPermits(share, digit)
    for number in string.gmatch(share.permits, '%d+') do
      number = tonumber(number)
      permits = string.sub(permits, 1, number) .. string.rep('0', number - #permits) .. digit .. string.sub(permits, number + 2)
    end
  end

  function set.isOut(number)
    return string.sub(permits, number + 1, number + 1) == '1'
  end

  function set.freePermits(limit)
    return limit - select(2, string.gsub(string.sub(permits, 1, limit), '1', '1'))
  end

  -- The numbers of `weight` free permits, with commas, going round from `first`.
  function set.pickPermits(limit, weight, first)
    local digits, picked, at = string.sub(permits .. string.rep('0', limit - #permits), 1, limit), {}, first
    for i = 1, weight do
      at = string.find(digits, '0', at + 1, true) or string.find(digits, '0', 1, true)
      picked[i] = format('%.0f', at - 1)
    end
    return table.concat(picked, ',')
  end

  function set.find(holder)
    local entry = between('h' .. holder .. '\0', 'h' .. holder .. '\1', 'LIMIT', '0', '1')[1]
    return entry and read(entry)
  end

  function set.all()
    local shares = {}
    for i, entry in ipairs(between('h', 'i')) do shares[i] = read(entry) end
    return shares
  end

  function set.soonestEndMs()
    local entry = between('t', 'u', 'LIMIT', '0', '1')[1]
    return entry and unpackFields('s', entry, 2) - nowMs() or call('PTTL', key)
  end

  function set.add(share)
    if hasLeftovers then call('DEL', setKey) end
    call('ZADD', setKey, '0', byHolder(share), '0', byExpiry(share))
    markPermits(share, '1')
    last = isEmpty and byExpiry(share) or nil
    isEmpty, hasLeftovers, isChanged = false, false, true
  end

  function set.remove(share)
    call('ZREM', setKey, byHolder(share), byExpiry(share))
    markPermits(share, '0')
    isChanged, last = true, nil
  end

  -- Gives back the permits of holders that have died. Returns whether there were any.
  function set.dropExpired()
    local expired = between('t', format('t%015.0f', nowMs()))
    for _, entry in ipairs(expired) do
      local _, holder = unpackFields('ss', entry)
      set.remove(set.find(holder))
    end
    return expired[1] ~= nil
  end

  -- Brings the key in line with the set.
  function set.save()
    if not isChanged then return end
    last = last or call('ZRANGE', setKey, '-1', '-1')[1]
    if not last then return call('DEL', key) end
    local expiry, holder = unpackFields('ss', last, 2)
    local ttl = format('%.0f', math.max(expiry - nowMs(), 1))
    call('SET', key, values.shared(permits, holder), 'PX', ttl)
    call('PEXPIRE', setKey, ttl)
  end

  return set
end
