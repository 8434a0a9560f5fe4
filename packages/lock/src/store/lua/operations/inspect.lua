-- Describes a key: a `KeySnapshot` of answer.ts. The JSON is written by hand, since cjson rounds tokens.

local nowMs = load('time')
local values = load('values')

local function hold(holder, token, remainingMs, permits)
  local fields = '{"holder":%s,"token":%s,"remainingMs":%.0f,"permits":[%s]}'
  return format(fields, cjson.encode(holder), token and format('%.0f', token) or 'null', remainingMs, permits)
end

local function holdsOf(command, value, ttlMs)
  local key, permits, holds = command.keys[1], values.permits(value), {}
  if permits then
    local set = load('shareSet').open(key, command.sharesKey, value)
    for _, share in ipairs(set:all()) do
      local leftMs = set:expiryOf(share) - nowMs()
      if leftMs >= 0 then holds[#holds + 1] = hold(share.holder, tonumber(share.token), leftMs, share.permits) end
    end
  elseif value then
    local token = values.token(value) or tonumber(call('ZSCORE', COUNTERS, key) or '')
    holds[1] = hold(values.holder(value), token, ttlMs, '')
  end
  return table.concat(holds, ',')
end

local function placesOf(key)
  if not line then return '' end
  local fields, found = '{"kind":%s,"label":%s,"callers":%s,"arrivedAtUs":%.0f}', {}
  for place in line.waiters(key) do
    if place.lifeMs > 0 then
      local arrival = load('places').arrivalOf(place.ticket)
      found[#found + 1] = format(fields, cjson.encode(place.kind), cjson.encode(place.label), place.callers, arrival)
    end
  end
  return table.concat(found, ',')
end

return function(group)
  local _, current = load('commands').open(group)
  load('commands').each(group, function(command)
    local key = command.keys[1]
    local value, ttlMs = current[key], call('PTTL', key)
    if ttlMs == -1 or (ttlMs >= 0 and not value) then return '{"type":"not-a-lock"}' end
    local snapshot = '{"type":"granted","snapshot":{"holds":[%s],"places":[%s],"recoveringMs":%.0f}}'
    return format(snapshot, holdsOf(command, value, ttlMs), placesOf(key), math.max(recoveringMs, 0))
  end)
end
