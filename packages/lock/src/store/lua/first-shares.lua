-- The commonest group of `share`: each command is the first to want its key, so nothing is in its way and
-- the key's value says all (share-set.lua). This spares it a set of shares, and two thirds of its time.

local values = load('values')
local firstShares = {}

function firstShares.applyTo(group)
  local seen = {}
  for i = 1, #group.keys, 2 do
    local key = group.keys[i]
    if group.values[i] or seen[key] or (line and line.waiters(key)()) then return false end
    seen[key] = true
  end
  return true
end

-- `grant` gives the answer for a token and its permits.
function firstShares.take(group, ttl, token, limit, weight, grant)
  local keys, fields, lifts, picks = group.keys, group.fields, {}, {}
  for i = 1, #keys, 2 do lifts[i], lifts[i + 1] = token, keys[i] end
  load('counters').write(lifts)

  for index = 1, group.count do
    local key, holder, firstPermit = keys[index * 2 - 1], fields[index * 3 - 2], fields[index * 3]
    local pick = picks[firstPermit]
    if not pick then
      local empty = load('shareSet').open()
      pick = { token = token, permits = empty:pickPermits(limit, weight, firstPermit + 0) }
      empty:markPermits(pick, '1')
      pick.marks, pick.json = empty.permits, grant(token, pick.permits)
      picks[firstPermit] = pick
    end
    local json = pick.json
    if not call('SET', key, values.shared(pick.marks, holder, pick), 'NX', 'PX', ttl) then
      json = load('obstacle').held(key, false)
    end
    if json then answer(group, index, json) end
    if line then line.changed(key) end
  end
end

return firstShares
