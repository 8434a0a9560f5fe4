-- Runs the groups, clean-ups first.
--
-- A group's fields are: the operation; whether it is a clean-up; whether it is shared; keys for each
-- command; commands; common arguments; fields for each command; and then the common arguments, and for
-- each command its id (a holder or a ticket) and its own arguments.
--
-- The reply is the batch's serial if every command got a plain grant. Otherwise it is JSON: the serial,
-- this node's time in microseconds, then pairs of a command's number and its answer. Of several answers
-- for one command the last counts.

-- Why nothing but clean-ups may run, if that is so.
local function objection(mark)
  if MARK ~= '' and mark ~= MARK then return '{"type":"changed"}' end
  if MASTERS ~= '' then
    local process = load('process').name(load('process').info()) or ''
    local endsMs = string.match(MASTERS, ';' .. process .. '=(%d+)')
    if not endsMs then return format('{"type":"changed","process":"%s"}', process) end
    RECOVERY_ENDS_MS, MASTERS = endsMs, ''
  end
  if nowMs() > tonumber(NOT_AFTER_MS) then return '{"type":"late"}' end
end

local function run(group, name, isCleanUp, text, at, commonCount, fieldCount)
  local keys = group.keys
  local markAt = #keys + 1
  -- The mark rides in the read that every group needs. MGET takes a key of another type for a missing
  -- one, so no user's key can make a group throw.
  if MARK ~= '' and not isCleanUp then keys[markAt] = KEYS[4] end
  group.values = call('MGET', unpack(keys))
  keys[markAt] = nil
  local json = not isCleanUp and objection(group.values[markAt])
  if json then return json end

  local common = { unpackFields(string.rep('s', commonCount), text, at) }
  group.fields = { unpackFields(string.rep('s', group.count * fieldCount), text, common[commonCount + 1]) }
  group.fieldCount = fieldCount
  load(name)(group, unpack(common))
end

local firstPlaces = call('ZRANGE', LINE, '0', KEY_COUNT)
if firstPlaces[1] then line = load('line').open(firstPlaces) end

local usedKeys = OWN_KEYS + 0
for i = 2, #ARGV do
  local name, cleanUp, shared, width, count, commonCount, fieldCount, at = unpackFields('sssssss', ARGV[i])
  width, count = width + 0, count + 0
  local keys = { unpack(KEYS, usedKeys + 1, usedKeys + width * count) }
  local group = { keys = keys, width = width, count = count, isShared = shared == 'true' }

  local ok, json = pcall(run, group, name, cleanUp == 'true', ARGV[i], at, commonCount + 0, fieldCount + 0)
  if not ok then
    -- Out of memory, say. The other groups go on.
    json = format('{"type":"error","text":%s}', cjson.encode(type(json) == 'table' and json.err or json))
  end
  if json then
    for index = 1, count do answer(index, json) end
  end
  usedKeys, answered = usedKeys + width * count, answered + count
end

-- Last, as the batch itself may have taken a key again.
if line then pcall(line.announce) end

if not answers then return SERIAL + 0 end
return format('[%s,%.0f,%s]', SERIAL, nowUs(), table.concat(answers, ','))
