-- Step 2 of the token protocol, for an exclusive lock: takes the keys, all or none, and moves their counters.
-- A key that the owner holds already, after a resend, counts as granted. Nearly every call runs this, so it
-- works on the whole group at once.

local counters = load('counters')

return function(group, ttl, proposal, ticket)
  local keys, values, owners, width = group.keys, group.values, group.fields, group.width
  local found = counters.read(keys, proposal)
  local isRecovering = recoveringMs() > 0
  local lifts, lifted, granted, takenBy = {}, 0, {}, {}

  for index = 1, group.count do
    local owner, first, last = owners[index], (index - 1) * width + 1, index * width
    local token, refusal = proposal, nil
    for i = first, last do
      local key, value = keys[i], values[i]
      if takenBy[key] then
        refusal = refusal or load('obstacle').refusal(ttl + 0, takenBy[key])
      elseif (value or line) and not (value and load('values').holder(value) == owner) then
        refusal = refusal or load('obstacle').toExclusive(key, value, ticket)
      end
    end
    if isRecovering then refusal = refusal or load('obstacle').recovery() end
    if found and not refusal then
      local counter = math.max(unpack(found, first, last)) + 1
      if counter > 9007199254740991 then
        refusal = '{"type":"exhausted"}'
      elseif counter > tonumber(proposal) then
        token = format('%.0f', counter)
        answer(index, format('{"type":"granted","counter":%s}', token))
      end
    end

    if refusal then
      answer(index, refusal)
    else
      granted[index] = token == proposal and owner or load('values').exclusive(owner, token)
      for i = first, last do
        takenBy[keys[i]] = owner
        lifts[lifted + 1], lifts[lifted + 2] = token, keys[i]
        lifted = lifted + 2
      end
    end
  end

  -- Counters first: a script that fails keeps its writes, and `raise` trusts that a holder has moved them.
  counters.write(lifts)

  for index = 1, group.count do
    local first = (index - 1) * width + 1
    for i = first, granted[index] and index * width or 0 do
      if values[i] then
        call('SET', keys[i], granted[index], 'KEEPTTL')
      elseif not call('SET', keys[i], granted[index], 'NX', 'PX', ttl) then
        -- The key holds data that is no string.
        for taken = first, i - 1 do call('DEL', keys[taken]) end
        answer(index, load('obstacle').held(keys[i], false))
        break
      end
      if line then line.changed(keys[i]) end
    end
  end
end
