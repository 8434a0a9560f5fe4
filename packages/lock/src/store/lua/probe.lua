-- What a locker asks of a node outside its batches. ARGV[1] says which of three things. The last
-- argument is a random value, which comes back in the JSON of the reply to show whose reply it is.
--
-- 'mark'      Reports on the node, and may replace its mark.
--   KEYS      any key of this slot, the mark, a scratch key, the clock
--   ARGV      2: the client's time in ms, 3: the text of INFO if the client had to fetch it, and to
--             replace the mark 4: the new one, 5: the one that it must still be. Empty is none.
-- 'process'   Names the process of the Cluster master that has KEYS[1].
-- 'register'  Keeps a text for a while, and returns all that are kept.
--   KEYS      any key of this slot, the register
--   ARGV      2: the node's time in ms, 3: the name, 4: the text or nothing, 5: its life in ms

local call, format, unpackFields = redis.call, string.format, struct.unpack
local nonce = ARGV[#ARGV]

if ARGV[1] == 'process' then
  return cjson.encode({ nonce = nonce, process = load('process').name(load('process').info()) })
elseif ARGV[1] == 'register' then
  local register, now, name, text, lifeMs = KEYS[2], tonumber(ARGV[2]), ARGV[3], ARGV[4], ARGV[5]
  call('ZREMRANGEBYLEX', register, '[' .. name .. '\0', '(' .. name .. '\1')
  if text ~= '' then
    call('ZADD', register, '0', name .. '\0' .. format('%.0f', now + lifeMs) .. '\0' .. text .. '\0')
    call('PEXPIRE', register, lifeMs)
  end
  local texts = {}
  for _, entry in ipairs(call('ZRANGE', register, '0', '-1')) do
    local _, expiry, kept = unpackFields('sss', entry)
    if tonumber(expiry) < now then call('ZREM', register, entry) else texts[#texts + 1] = kept end
  end
  return cjson.encode({ nonce = nonce, texts = texts })
end

local markKey, scratchKey = KEYS[2], KEYS[3]
local process = load('process')
local ownInfo = process.info()
local info = ownInfo or ARGV[3]

local serverId = process.runId(info)
if not serverId then
  -- Two connections to one server still find the same value here.
  call('SET', scratchKey, nonce, 'NX', 'PX', '60000')
  serverId = call('GET', scratchKey)
end

local hasTime = pcall(nowUs)
if not hasTime then timeUs = load('ttlClock')(KEYS[4], ARGV[2]) end

local mark = call('GET', markKey)
if ARGV[4] ~= '' and (mark or '') == ARGV[5] then
  mark = ARGV[4]
  call('SET', markKey, mark)
end

return cjson.encode({
  nonce = nonce,
  serverId = serverId,
  process = process.name(info),
  mark = mark or nil,
  timeUs = format('%.0f', nowUs()),
  hasInfo = ownInfo ~= nil,
  hasTime = hasTime,
  isClustered = string.find(info, '_mode:cluster', 1, true) ~= nil,
})
