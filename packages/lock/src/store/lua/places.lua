-- The places in line: one sorted set with equal scores, so ordered by its members, which are
--   <key> NUL <w or o><ticket> NUL <kind> NUL <limit> NUL <weight> NUL <callers> NUL <label> NUL <yields before> NUL
-- with w for a waiter and o for an observer, which only watches. Fields after these are ignored, so a
-- later release can add some. A ticket is <arrival in microseconds>.<serial>@<its locker's channel>.
-- Clients write the tickets, so that every node sorts them alike.

local PAGE = 8
local LISTED_PAGE = 64

local places = {}

function places.name(key, ticket, kind)
  return key .. (kind == 'watch' and '\0o' or '\0w') .. ticket
end

-- Infinite for the ticket of a caller that has no place.
function places.arrivalOf(ticket)
  return tonumber(string.match(ticket, '^%d+') or '') or math.huge
end

-- Nil if the entry is no place.
local function parse(entry)
  local ok, _, name, kind, limit, weight, callers, label, yieldsBefore = pcall(unpackFields, 'ssssssss', entry)
  local at = ok and string.find(name, '@', 1, true)
  return at and {
    ticket = string.sub(name, 2),
    channel = string.sub(name, at + 1),
    kind = kind,
    limit = tonumber(limit),
    weight = tonumber(weight),
    callers = callers,
    label = label,
    yieldsBefore = tonumber(yieldsBefore),
    lifeMs = 0,
  }
end

-- One call often walks the same line several times.
local parsed = {}

-- The place, or nil after removing it if its locker has been forgotten.
function places.read(entry)
  local place = parsed[entry] or parse(entry)
  local lifeMs = place and load('lockers').lifeMs(place.channel)
  if not lifeMs then
    call('ZREM', LINE, entry)
    return nil
  end
  parsed[entry], place.lifeMs = place, lifeMs
  return place
end

-- Iterates over the places from one name up to another, reading no more of the line than is asked for.
function places.between(first, before)
  local from, page, index = '[' .. first, nil, 0
  return function()
    while true do
      if not page or index == PAGE then
        page, index = call('ZRANGEBYLEX', LINE, from, '(' .. before, 'LIMIT', '0', PAGE), 0
      end
      index = index + 1
      if not page[index] then return nil end
      from = '(' .. page[index]
      local place = places.read(page[index])
      if place then return place end
    end
  end
end

function places.remove(name)
  return call('ZREMRANGEBYLEX', LINE, '[' .. name .. '\0', '(' .. name .. '\1') > 0
end

-- `fields` are those after the name. Returns whether the place is new or has changed.
function places.write(name, fields)
  local entry = name .. '\0' .. table.concat(fields, '\0') .. '\0'
  if call('ZSCORE', LINE, entry) then return false end
  places.remove(name)
  call('ZADD', LINE, '0', entry)
  return true
end

-- One locker's places, as { name, ticket }, in one page of the whole line. After the last page comes the first.
function places.ofLocker(channel, page)
  local first = page % math.max(1, math.ceil(call('ZCARD', LINE) / LISTED_PAGE)) * LISTED_PAGE
  local found = {}
  for _, entry in ipairs(call('ZRANGE', LINE, format('%.0f', first), format('%.0f', first + LISTED_PAGE - 1))) do
    if string.find(entry, '@' .. channel .. '\0', 1, true) then
      local key, name = unpackFields('ss', entry)
      found[#found + 1] = { name = key .. '\0' .. name, ticket = string.sub(name, 2) }
    end
  end
  return found
end

-- Dead waiters of keys that nobody asks for again are found by chance. While most are dead, it goes on.
function places.sweep()
  for _ = 1, 32 do
    local dead = 0
    for _, entry in ipairs(call('ZRANDMEMBER', LINE, '4')) do
      if not places.read(entry) then dead = dead + 1 end
    end
    if dead < 2 then return end
  end
end

return places
