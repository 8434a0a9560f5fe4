-- The answer for a command that cannot have a key now, or nil if it can.

local obstacle = {}

function obstacle.refusal(retryAfterMs, value)
  local holder = type(value) == 'string' and ',"holder":' .. cjson.encode(load('values').holder(value)) or ''
  return format('{"type":"refused","retryAfterMs":%.0f%s}', math.max(retryAfterMs, 0), holder)
end

-- For a key that is known to be there. `value` is false if it is no string.
function obstacle.held(key, value)
  local leftMs = call('PTTL', key)
  return leftMs == -1 and '{"type":"not-a-lock"}' or obstacle.refusal(leftMs, value)
end

function obstacle.toExclusive(key, value, ticket)
  if value then return obstacle.held(key, value) end
  local lifeMs = line and line.ahead(key, ticket, 'exclusive')
  return lifeMs and obstacle.refusal(lifeMs) or nil
end

-- `shared` is the key as shares.lua has opened it, or nil if it is held in another way.
function obstacle.toShare(key, value, shared, ticket, limit, weight)
  if not shared then return obstacle.held(key, value) end
  local lifeMs, reserved, reservedMs = nil, 0, nil
  if line then lifeMs, reserved, reservedMs = line.ahead(key, ticket, weight > 0 and 'permit' or 'shared') end
  if lifeMs then return obstacle.refusal(lifeMs, value) end
  if shared:hasFree(limit, weight + reserved) then return nil end
  return obstacle.refusal(shared:hasFree(limit, weight) and reservedMs or shared:soonestEndMs(), value)
end

function obstacle.recovery()
  return format('{"type":"recovering","leftMs":%.0f}', recoveringMs)
end

return obstacle
