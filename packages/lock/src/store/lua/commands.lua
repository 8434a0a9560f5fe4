-- Runs a group's commands one by one, for the operations that need no path of their own for speed.
--
-- `handle` gets a command, { id, keys, sharesKey }, and its own arguments. It returns nothing for a plain
-- grant, or else its answer. It reaches the keys through `holds`, which is exclusive.lua or shares.lua:
-- both have the same functions, so each operation is written once for both kinds of lock.

local commands = {}

-- `values` has each key's value, or false, and is kept up to date as the group changes them.
function commands.open(group)
  local values = {}
  for i = 1, #group.keys do values[group.keys[i]] = group.values[i] end
  return load(group.isShared and 'shares' or 'exclusive')(values), values
end

-- The command, and then its own arguments.
function commands.at(group, index)
  local keys, width, fields, fieldCount = group.keys, group.width, group.fields, group.fieldCount
  local firstKey, firstField = (index - 1) * width + 1, (index - 1) * fieldCount + 1
  local lastKey = group.isShared and firstKey or index * width
  local command = { id = fields[firstField], keys = { unpack(keys, firstKey, lastKey) }, sharesKey = keys[lastKey + 1] }
  return command, unpack(fields, firstField + 1, index * fieldCount)
end

function commands.each(group, handle)
  for index = 1, group.count do
    local json = handle(commands.at(group, index))
    if json then answer(group, index, json) end
  end
end

return commands
