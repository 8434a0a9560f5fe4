-- Token counters: one sorted set, member = key, score = counter, trimmed to a cap from the lowest.
-- A missing counter reads as the floor, the lowest score left, which is never below a dropped one.

-- The keys' counters, or nil in the usual case that every counter on this node is below `value`.
local function read(keys, value)
  if call('ZCOUNT', COUNTERS, value, '+inf') == 0 then return nil end
  local found, floor = call('ZMSCORE', COUNTERS, unpack(keys)), nil
  for i = 1, #keys do
    if not found[i] then floor = floor or tonumber(call('ZRANGE', COUNTERS, '0', '0', 'WITHSCORES')[2]) end
    found[i] = found[i] and tonumber(found[i]) or floor
  end
  return found
end

-- Takes score, key, score, key, ... No score may be under the floor.
local function write(lifts)
  local added = lifts[1] and call('ZADD', COUNTERS, 'GT', unpack(lifts)) or 0
  if added == 0 then return end
  local size, cap = call('ZCARD', COUNTERS), COUNTER_CAP + 0
  -- A large set is trimmed once for many keys, which spares a lone caller the command.
  if size > cap * 1.002 then
    call('ZREMRANGEBYRANK', COUNTERS, '0', -1 - cap)
  elseif size == added and size < cap then
    -- The set is new, so hold its floor at zero until the first trim. Otherwise its first counter would
    -- be the floor, and one key's high token would spread to every key. At 65 bytes, this member also
    -- makes Redis use a skiplist, which is faster than its compact form.
    call('ZADD', COUNTERS, '0', string.rep('\0', math.min(cap + 1, 65)))
  end
end

return { read = read, write = write }
