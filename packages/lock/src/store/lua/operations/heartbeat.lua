-- Keeps all of a locker's places in line for `lifeMs` more, and clears away after lockers that have died.
--
-- That would also keep a place whose waiter has left, which a snapshot or a delayed `join` can bring back.
-- So each heartbeat lists the locker's places in one page of the line, and the next names the `strays`.

return function(group, lifeMs, page, strays)
  local lockers, places = load('lockers'), load('places')
  for _, name in ipairs(cjson.decode(strays)) do places.remove(name) end
  load('commands').each(group, function(command)
    lockers.renew(command.id, lifeMs)
    lockers.keepSets(lifeMs)
    places.sweep()
    local listed = {}
    for i, place in ipairs(places.ofLocker(command.id, tonumber(page))) do listed[i] = cjson.encode(place) end
    return format('{"type":"granted","lapsed":%.0f,"places":[%s]}', lockers.sweep(), table.concat(listed, ','))
  end)
end
