-- Step 2 of the token protocol, for an exclusive lock: takes the keys, all or none, and moves their counters.
-- A key that the owner holds already, after a resend, counts as granted. Nearly every call runs this, so it
-- works on the whole group at once.

return function(group, ttl, proposal, ticket)
  local keys, values, owners, width = group.keys, group.values, group.fields, group.width
  local counters = load('counters')
  local found = counters.read(keys, proposal)
  local lifts, lifted = { false, false }, 0
  -- Where tokens can differ, a command that loses a key to an earlier one must not write its counter there.
  local takenBy = found and {}

  for index = 1, group.count do
    local owner, first, last = owners[index], (index - 1) * width + 1, index * width
    local token, refusal = proposal, nil
    for i = first, last do
      local key, value = keys[i], values[i]
      if takenBy and takenBy[key] then
        refusal = refusal or load('obstacle').refusal(ttl + 0, takenBy[key])
      elseif (value or line) and not (value and load('values').holder(value) == owner) then
        refusal = refusal or load('obstacle').toExclusive(key, value, ticket)
      end
    end
    if recoveringMs > 0 then refusal = refusal or load('obstacle').recovery() end
    if found and not refusal then
      local counter = math.max(unpack(found, first, last)) + 1
      if counter > 9007199254740991 then
        refusal = '{"type":"exhausted"}'
      elseif counter > tonumber(proposal) then
        token = string.format('%.0f', counter)
        answer(group, index, string.format('{"type":"granted","counter":%s}', token))
      end
    end

    -- From here on, `owners` has the value to write, or false.
    if refusal then
      owners[index] = false
      answer(group, index, refusal)
    else
      if token ~= proposal then owners[index] = load('values').exclusive(owner, token) end
      for i = first, last do
        if takenBy then takenBy[keys[i]] = owner end
        lifts[lifted + 1], lifts[lifted + 2] = token, keys[i]
        lifted = lifted + 2
      end
    end
  end

  -- Counters first: a script that fails keeps its writes, and `raise` trusts that a holder has moved them.
  counters.write(lifts)

  for index = 1, group.count do
    local first = (index - 1) * width + 1
    for i = first, owners[index] and index * width or 0 do
      if values[i] then
        call('SET', keys[i], owners[index], 'KEEPTTL')
      elseif not call('SET', keys[i], owners[index], 'NX', 'PX', ttl) then
        -- An earlier command of this group has taken the key, or it holds data that is no string.
        for taken = first, i - 1 do call('DEL', keys[taken]) end
        answer(group, index, load('obstacle').held(keys[i], call('MGET', keys[i])[1]))
        break
      end
      if line then line.changed(keys[i]) end
    end
  end
end
