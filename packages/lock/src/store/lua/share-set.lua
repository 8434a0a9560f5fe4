-- The shares of one key. The key itself says that it is shared and which permits are out (values.lua),
-- and it lives as long as its longest share, which keeps every exclusive locker away.
--
-- A key's first share is kept in its value alone. From the second on they are in a sorted set beside it,
-- with equal scores and so ordered by its members, of which each share has two:
--   h <holder> NUL <expiry in ms, padded> NUL <token> NUL <permits, with commas> NUL
--   t <expiry in ms, padded> NUL <holder> NUL
-- Finding a share by its holder, and the first and last to expire, thus never reads the others.

local nowMs, values = load('time'), load('values')
local NONE = {}

-- Numbers are slow to print, and a group's shares mostly have the same expiry.
local printed = {}
local function padded(expiry)
  printed[expiry] = printed[expiry] or format('%015.0f', expiry)
  return printed[expiry]
end

local function byHolder(share)
  return 'h' .. share.holder .. '\0' .. padded(share.expiry) .. '\0' .. share.token .. '\0' .. share.permits .. '\0'
end

local function byExpiry(share)
  return 't' .. padded(share.expiry) .. '\0' .. share.holder .. '\0'
end

local function read(entry)
  local holder, expiry, token, permits = unpackFields('ssss', entry, 2)
  return { holder = holder, expiry = tonumber(expiry), token = token, permits = permits }
end

local Set = {}
Set.__index = Set

-- `value` is the key's if it is shared. Without one, whatever the sorted set has is left from an earlier time.
function Set.open(key, setKey, value)
  local only = value and values.onlyShare(value)
  local permits = value and values.permits(value) or ''
  local hasSet = value ~= nil and not only
  return setmetatable({ key = key, setKey = setKey, permits = permits, only = only, hasSet = hasSet, isChanged = false }, Set)
end

function Set:between(from, to, ...)
  return self.hasSet and call('ZRANGEBYLEX', self.setKey, '[' .. from, '(' .. to, ...) or NONE
end

function Set:expiryOf(share)
  share.expiry = share.expiry or nowMs() + call('PTTL', self.key)
  return share.expiry
end

function Set:markPermits(share, digit)
  for number in string.gmatch(share.permits, '%d+') do
    local permits, at = self.permits, number + 0
    self.permits = string.sub(permits, 1, at) .. string.rep('0', at - #permits) .. digit .. string.sub(permits, at + 2)
  end
end

function Set:isOut(number)
  return string.sub(self.permits, number + 1, number + 1) == '1'
end

-- It looks no further than it must, since a limit can be large.
function Set:hasFree(limit, count)
  local at = 0
  for _ = 1, count do
    at = string.find(self.permits, '0', at + 1, true) or math.max(at, #self.permits) + 1
  end
  return at <= limit
end

-- The numbers of `weight` free permits, with commas, going round from `first`.
function Set:pickPermits(limit, weight, first)
  if weight == 0 then return '' end
  local digits, picked, at = string.sub(self.permits .. string.rep('0', limit - #self.permits), 1, limit), '', first
  for i = 1, weight do
    at = string.find(digits, '0', at + 1, true) or string.find(digits, '0', 1, true)
    picked = format(i == 1 and '%s%d' or '%s,%d', picked, at - 1)
  end
  return picked
end

function Set:find(holder)
  if not self.hasSet then return self.only and self.only.holder == holder and self.only or nil end
  local entry = self:between('h' .. holder .. '\0', 'h' .. holder .. '\1', 'LIMIT', '0', '1')[1]
  return entry and read(entry)
end

function Set:all()
  local shares = { self.only }
  for i, entry in ipairs(self:between('h', 'i')) do shares[i] = read(entry) end
  return shares
end

function Set:soonestEndMs()
  if self.only then return self:expiryOf(self.only) - nowMs() end
  local entry = self:between('t', 'u', 'LIMIT', '0', '1')[1]
  return entry and unpackFields('s', entry, 2) - nowMs() or call('PTTL', self.key)
end

function Set:add(share)
  self:markPermits(share, '1')
  self.isChanged = true
  local only = self.only
  if only then
    self:expiryOf(only)
    call('DEL', self.setKey)
    call('ZADD', self.setKey, '0', byHolder(only), '0', byExpiry(only))
    self.only, self.hasSet = nil, true
  end
  if self.hasSet then call('ZADD', self.setKey, '0', byHolder(share), '0', byExpiry(share)) else self.only = share end
end

function Set:remove(share)
  self:markPermits(share, '0')
  self.isChanged = true
  if self.hasSet then call('ZREM', self.setKey, byHolder(share), byExpiry(share)) else self.only = nil end
end

-- Gives back the permits of holders that have died. Returns whether there were any.
function Set:dropExpired()
  if not self.hasSet then return false end
  local expired = self:between('t', 't' .. padded(nowMs()))
  for _, entry in ipairs(expired) do
    local _, holder = unpackFields('ss', entry)
    self:remove(self:find(holder))
  end
  return expired[1] ~= nil
end

-- Brings the key in line with its shares.
function Set:save()
  if not self.isChanged then return end
  local only, last = self.only, self.hasSet and call('ZRANGE', self.setKey, '-1', '-1')[1]
  if not (only or last) then return call('DEL', self.key) end
  local expiry, holder
  if only then expiry, holder = self:expiryOf(only), only.holder else expiry, holder = unpackFields('ss', last, 2) end
  local ttl = format('%d', math.max(expiry - nowMs(), 1))
  call('SET', self.key, values.shared(self.permits, holder, only), 'PX', ttl)
  if last then call('PEXPIRE', self.setKey, ttl) end
end

return Set
