-- The start of both scripts. `scripts.ts` puts each other file behind `load(name)`: Redis builds every
-- function anew on each call, with every variable that it captures, and a call should pay only for those
-- that it uses. For the same reason the names that modules share are declared in `common.lua`, not here.
-- Large numbers are written with '%.0f', as Lua's own formatting rounds them. In Lua 5.4, '%d' refuses fractions.

local load

-- The node's time in microseconds, once it has been read.
local timeUs

local function nowUs()
  if not timeUs then
    local time = redis.call('TIME')
    timeUs = time[1] * 1000000 + time[2]
  end
  return timeUs
end
