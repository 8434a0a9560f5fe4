-- The names that every module has.

local call, format, unpackFields = redis.call, string.format, struct.unpack
local COUNTERS, LINE, LOCKERS = KEYS[1], KEYS[2], KEYS[3]
local REFUSED = '{"type":"refused"}'
