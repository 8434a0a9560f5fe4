-- Runs the groups, clean-ups first.
--
-- A group's fields are: the operation; whether it is a clean-up; whether it is shared; keys for each
-- command; commands; fields for each command; the format of the common arguments. Then come each
-- command's id (a holder or a ticket) with its own arguments, and last the common arguments.
--
-- The reply is the batch's serial if every command got a plain grant. Otherwise it is JSON: the serial,
-- this node's time in microseconds, then pairs of a command's number and its answer. Of several answers
-- for one command the last counts.

local call, unpackFields = redis.call, struct.unpack
local usedKeys, usedCommands = OWN_KEYS + 0, 0

if CLIENT_TIME_MS ~= '' then timeUs = load('ttlClock')(KEYS[usedKeys], CLIENT_TIME_MS) end

-- Why nothing but clean-ups may run, if that is so.
local objection
if MASTERS ~= '' then
  local process = load('process').name(load('process').info()) or ''
  RECOVERY_ENDS_MS = string.match(MASTERS, ';' .. process .. '=(%d+)')
  if not RECOVERY_ENDS_MS then objection = string.format('{"type":"changed","process":"%s"}', process) end
end
if RECOVERY_ENDS_MS and RECOVERY_ENDS_MS ~= '0' then recoveringMs = math.ceil(RECOVERY_ENDS_MS - nowUs() / 1000) end

local firstPlaces = call('ZRANGE', KEYS[2], '0', KEY_COUNT)
if firstPlaces[1] then line = load('line').open(firstPlaces) end

for i = 2, #ARGV do
  local name, cleanUp, shared, width, count, fieldCount, commonFormat, at = unpackFields('sssssss', ARGV[i])
  width, count, fieldCount = width + 0, count + 0, fieldCount + 0
  local keys = { unpack(KEYS, usedKeys + 1, usedKeys + width * count) }
  local fields = { unpackFields(string.rep('s', count * fieldCount), ARGV[i], at) }

  -- MGET takes a key of another type for a missing one, so no user's key can make a group throw.
  local values
  if cleanUp == 'true' or MARK == '' then
    values = call('MGET', unpack(keys))
  else
    -- The mark rides in the read that the group needs anyway.
    values = call('MGET', KEYS[4], unpack(keys))
    if table.remove(values, 1) ~= MARK then objection = '{"type":"changed"}' end
  end
  local group = {
    keys = keys,
    values = values,
    fields = fields,
    width = width,
    count = count,
    fieldCount = fieldCount,
    isShared = shared == 'true',
    before = usedCommands,
  }

  local json = cleanUp ~= 'true' and (objection or (nowUs() > NOT_AFTER_MS * 1000 and '{"type":"late"}'))
  if not json then
    local ok, failure = pcall(build(name), group, unpackFields(commonFormat, ARGV[i], fields[#fields]))
    -- Out of memory, say. The other groups go on.
    local text = not ok and (type(failure) == 'table' and failure.err or failure)
    json = text and string.format('{"type":"error","text":%s}', cjson.encode(text))
  end
  for index = 1, json and count or 0 do answer(group, index, json) end
  usedKeys, usedCommands = usedKeys + width * count, usedCommands + count
end

-- Last, as the batch itself may have taken a key again.
if line then pcall(line.announce) end

if not answers then return SERIAL + 0 end
return string.format('[%s,%.0f,%s]', SERIAL, nowUs(), table.concat(answers, ','))
