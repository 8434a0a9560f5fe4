-- Takes a place in line for each key, or keeps it, and says whether it is this ticket's turn.
-- It takes no key, so waiters never split the vote.

local commands, obstacle = load('commands'), load('obstacle')

return function(group, lifeMs)
  line = line or load('line')
  local holds, values = commands.open(group)

  local function obstacleTo(command, kind, limit, weight)
    for _, key in ipairs(command.keys) do
      local refusal
      if kind == 'exclusive' then
        refusal = obstacle.toExclusive(key, values[key], command.id)
      else
        refusal = obstacle.toShare(key, values[key], holds.setOf(command), command.id, limit + 0, weight + 0)
      end
      if refusal then return refusal end
    end
    if recoveringMs > 0 then return obstacle.refusal(recoveringMs) end
  end

  -- A shared key names only one of its holders, so there any of them counts.
  local function isBlockedBy(command, blocker)
    for _, key in ipairs(command.keys) do
      local value = values[key]
      if value and (blocker == '' or load('values').permits(value) or load('values').holder(value) == blocker) then
        return true
      end
    end
  end

  -- First, or a place of this locker's that is read below could be taken for a dead one.
  load('lockers').renew(string.match(group.fields[1], '@(.*)'), lifeMs)

  commands.each(group, function(command, kind, limit, weight, callers, label, yieldsBefore, blocker)
    local refusal = kind ~= 'watch' and obstacleTo(command, kind, limit, weight) or nil
    -- Whoever holds one of this waiter's keys may need a free one before it can let go. See yielding.ts.
    local isYielding = yieldsBefore ~= '0' and isBlockedBy(command, blocker)
    for _, key in ipairs(command.keys) do
      local yields = isYielding and not values[key] and yieldsBefore or '0'
      local isNew = line.join(key, command.id, kind, { kind, limit, weight, callers, label, yields })
      if isNew and yields ~= '0' then line.freed(key) end
    end
    return refusal
  end)

  load('lockers').keepSets(lifeMs)
  holds.save()
end
