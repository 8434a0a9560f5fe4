-- The start of both scripts. `script.ts` puts each other file behind `load(name)`, because Redis builds
-- every function anew on each call, and a call should pay only for those that it uses.
-- Numbers are written with '%.0f': Lua's own formatting rounds tokens, and '%d' refuses floats in Lua 5.4.

local call, format, unpackFields = redis.call, string.format, struct.unpack
local load

-- Set where scripts may not call TIME: a key to keep time with, and what the client takes the time to be.
local CLOCK, CLOCK_SEED

local timeUs
local function nowUs()
  if timeUs then return timeUs end
  if CLOCK then
    timeUs = load('ttlClock')() * 1000
  else
    local time = call('TIME')
    timeUs = time[1] * 1000000 + time[2]
  end
  return timeUs
end

local function nowMs()
  return math.floor(nowUs() / 1000)
end
