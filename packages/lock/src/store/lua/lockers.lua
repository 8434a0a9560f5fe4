-- The lockers that have places in the line: a sorted set, member = the locker's channel, score = when its
-- last heartbeat runs out. One heartbeat thus keeps all of a locker's places, however many it has.

local nowMs = load('time')

-- A locker that is this late has its places removed. Until then they are only passed over.
local FORGET_MS = 2200
-- No heartbeat lasts this long, unless this node's clock has been set back.
local MAX_LIFE_MS = 120000

local lockers, lives = {}, {}

-- How long the locker's places have left. It is zero or less once they have lapsed, and nil once forgotten.
function lockers.lifeMs(channel)
  lives[channel] = lives[channel] or (call('ZSCORE', LOCKERS, channel) or 0) - nowMs()
  local lifeMs = lives[channel]
  return lifeMs > -FORGET_MS and lifeMs < MAX_LIFE_MS and lifeMs or nil
end

function lockers.renew(channel, lifeMs)
  lives[channel] = tonumber(lifeMs)
  call('ZADD', LOCKERS, format('%.0f', nowMs() + lifeMs), channel)
end

-- Both sets have a TTL, so that they go when the last waiter dies.
function lockers.keepSets(lifeMs)
  local keptMs = lifeMs + FORGET_MS
  for _, key in ipairs({ LOCKERS, LINE }) do
    if call('PTTL', key) < keptMs then call('PEXPIRE', key, format('%.0f', keptMs)) end
  end
end

-- Removes the forgotten lockers, and counts those that have lapsed.
function lockers.sweep()
  local now = format('%.0f', nowMs())
  for _, channel in ipairs(call('ZRANGE', LOCKERS, '-inf', now, 'BYSCORE', 'LIMIT', '0', '100')) do
    if not lockers.lifeMs(channel) then call('ZREM', LOCKERS, channel) end
  end
  return call('ZCOUNT', LOCKERS, '-inf', now)
end

return lockers
