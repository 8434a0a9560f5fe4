-- Removes what each holder still has. Granted if it had it all. Like acquire.lua, the exclusive case
-- works on the whole group at once.

return function(group)
  if group.isShared then
    local holds = load('commands').open(group)
    load('commands').each(group, function(command)
      if not holds.remove(command) then return REFUSED end
    end)
    return holds.save()
  end

  local keys, values, holders, width = group.keys, group.values, group.fields, group.width
  local owned, count = { false }, 0
  for index = 1, group.count do
    for i = (index - 1) * width + 1, index * width do
      if values[i] == holders[index] or (values[i] and load('values').holder(values[i]) == holders[index]) then
        count = count + 1
        owned[count] = keys[i]
      else
        answer(group, index, REFUSED)
      end
    end
  end
  if count > 0 then call('DEL', unpack(owned)) end
  for i = 1, line and count or 0 do
    line.freed(owned[i])
    line.changed(owned[i])
  end
end
