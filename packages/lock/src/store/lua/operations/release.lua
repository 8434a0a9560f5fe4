-- Removes what each holder still has. Granted if it had it all. Like acquire.lua, it works on the whole
-- group at once, except for shares that are one of several.

return function(group)
  local keys, values, holders, width = group.keys, group.values, group.fields, group.width
  local owned, count, shares = { false }, 0, nil
  for index = 1, group.count do
    local holder, first = holders[index], (index - 1) * width + 1
    for i = first, group.isShared and first or index * width do
      local value = values[i]
      if value == holder or (value and load('values').isSoleHolder(value, holder)) then
        count = count + 1
        owned[count] = keys[i]
      elseif value and group.isShared then
        shares = shares or load('commands').open(group)
        if not shares.remove(load('commands').at(group, index)) then answer(group, index, REFUSED) end
      else
        answer(group, index, REFUSED)
      end
    end
  end
  if shares then shares.save() end
  if count > 0 then call('DEL', unpack(owned)) end
  for i = 1, line and count or 0 do
    line.freed(owned[i])
    line.changed(owned[i])
  end
end
