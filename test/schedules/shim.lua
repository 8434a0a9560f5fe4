-- Runs a script, unchanged, as one of many nodes that share a real Redis and live in virtual time.
--
-- KEYS   the script's, already under the node's prefix
-- ARGV   the script's, then: the node's run_id, its wall clock in microseconds, virtual time in ms
-- Reply  [the script's reply, channel, message, channel, message, ...]

local real, count = redis, #ARGV
local runId, wallUs, now = ARGV[count - 2], tonumber(ARGV[count - 1]), tonumber(ARGV[count])
local ARGV = { unpack(ARGV, 1, count - 3) }
local reply = { false }

-- A key's real TTL holds its virtual expiry, at hours to the millisecond. So Redis itself decides
-- which commands keep a TTL, and real time cannot move one.
local SCALE = 1e7

local function realTtl(ms)
  return string.format('%.0f', (now + ms) * SCALE)
end

local function expiry(key)
  local ttl = real.call('PTTL', key)
  return ttl < 0 and ttl or math.ceil(ttl / SCALE)
end

for _, key in ipairs(KEYS) do
  local at = expiry(key)
  if at >= 0 and at < now then real.call('DEL', key) end
end

local virtual = {}

function virtual.SET(...)
  local args = { ... }
  for i = 3, #args do
    if args[i] == 'PX' then args[i + 1] = realTtl(args[i + 1]) end
  end
  return real.call('SET', unpack(args))
end

function virtual.PEXPIRE(key, ms, ...)
  return real.call('PEXPIRE', key, realTtl(ms), ...)
end

function virtual.PTTL(key)
  local at = expiry(key)
  return at < 0 and at or at - now
end

function virtual.TIME()
  return { string.format('%d', wallUs / 1e6), string.format('%d', wallUs % 1e6) }
end

function virtual.INFO()
  return 'run_id:' .. runId
end

function virtual.PUBLISH(channel, message)
  table.insert(reply, channel)
  table.insert(reply, message)
  return 1
end

-- A seed cannot replay Redis's own dice.
function virtual.ZRANDMEMBER(key, members)
  return real.call('ZRANGE', key, 0, members - 1)
end

local function through(call)
  return function(command, ...)
    if virtual[command] then return virtual[command](...) end
    return call(command, ...)
  end
end

local redis = setmetatable({ call = through(real.call), pcall = through(real.pcall) }, { __index = real })

reply[1] = (function()
  --[[SCRIPT]]
end)() or false
return reply
