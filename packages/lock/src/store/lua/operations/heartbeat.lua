-- Keeps all of a locker's places in line for `lifeMs` more, and clears away after lockers that have died.

return function(group, lifeMs)
  local lockers = load('lockers')
  load('commands').each(group, function(command)
    lockers.renew(command.id, lifeMs)
    lockers.keepSets(lifeMs)
    load('places').sweep()
    return format('{"type":"granted","lapsed":%.0f}', lockers.sweep())
  end)
end
