-- Whose turn it is. The line decides only who tries next; no promise rests on it.

local places = load('places')
local line = {}

-- Which keys have waiters, and which have observers. Nil if the line is too long to tell at a glance.
local listed = {}
local freed, changed, woken = {}, {}, {}

-- `entries` are the first of the line, and one more than the batch has keys unless that is all.
function line.open(entries)
  if #entries > #KEYS then listed = nil end
  for _, entry in ipairs(listed and entries or {}) do
    listed[string.sub(entry, 1, (string.find(entry, '\0', 1, true) or 0) + 1)] = true
  end
  return line
end

local function mayHave(key, list)
  return not listed or listed[key .. list]
end

local function none() end

function line.waiters(key, beforeTicket)
  if not mayHave(key, '\0w') then return none end
  return places.between(key .. '\0w', beforeTicket and key .. '\0w' .. beforeTicket or key .. '\0x')
end

-- If a place ahead of the ticket keeps a lock of this kind out, returns for how long at most. Otherwise
-- returns nil, how many permits the places ahead want, and for how long at most.
function line.ahead(key, ticket, kind)
  local reserved, reservedMs = 0, nil
  for place in line.waiters(key, ticket) do
    -- Most places yield to nobody, and for those the ticket need not be parsed.
    if place.lifeMs > 0 and (place.yieldsBefore == 0 or place.yieldsBefore <= places.arrivalOf(ticket)) then
      if kind == 'exclusive' or place.kind == 'exclusive' then return place.lifeMs end
      if kind == 'permit' then reserved, reservedMs = reserved + place.weight, reservedMs or place.lifeMs end
    end
  end
  return nil, reserved, reservedMs
end

function line.join(key, ticket, kind, fields)
  if listed then listed[places.name(key, '', kind)] = true end
  -- It gets its answer in this batch.
  woken[ticket] = true
  return places.write(places.name(key, ticket, kind), fields)
end

function line.leave(key, ticket)
  if mayHave(key, '\0w') and places.remove(places.name(key, ticket)) then return line.freed(key) end
  if mayHave(key, '\0o') then places.remove(places.name(key, ticket, 'watch')) end
end

-- It may now be a waiter's turn.
function line.freed(key)
  if mayHave(key, '\0w') then freed[#freed + 1] = key end
end

-- The key's holders have changed.
function line.changed(key)
  if mayHave(key, '\0o') then changed[#changed + 1] = key end
end

local function wake(place)
  if woken[place.ticket] then return end
  woken[place.ticket] = true
  -- A user without channel rights is refused here; its waiters poll instead.
  redis.pcall('PUBLISH', place.channel, place.ticket)
end

-- A hold now ends sooner than the first waiter and the observers were told, and an expiry wakes nobody.
function line.shortened(key)
  line.changed(key)
  for place in line.waiters(key) do
    if place.lifeMs > 0 then return wake(place) end
  end
end

-- Wakes the waiters that `line.ahead` would let in.
local function wakeWaiters(key)
  local value = call('MGET', key)[1]
  local permits = value and load('values').permits(value)
  if value and not permits then return end
  local isFree, reserved, passBefore = not value, 0, math.huge
  for place in line.waiters(key) do
    -- Until a place yields, every ticket passes, and need not be parsed.
    if passBefore < math.huge and places.arrivalOf(place.ticket) >= passBefore then return end
    local isLive = place.lifeMs > 0
    if place.kind == 'exclusive' then
      if isFree then wake(place) end
      if isLive then passBefore = math.min(passBefore, place.yieldsBefore) end
    else
      local out = load('values').permitsOut(permits or '', place.limit)
      if place.weight == 0 or out + reserved + place.weight <= place.limit then wake(place) end
      if isLive then isFree, reserved = false, reserved + place.weight end
    end
    if passBefore == 0 then return end
  end
end

local function onceEach(keys, handle)
  local seen = {}
  for _, key in ipairs(keys) do
    if not seen[key] then handle(key) end
    seen[key] = true
  end
end

function line.announce()
  onceEach(freed, wakeWaiters)
  onceEach(changed, function(key)
    for place in places.between(key .. '\0o', key .. '\0p') do wake(place) end
  end)
end

return line
