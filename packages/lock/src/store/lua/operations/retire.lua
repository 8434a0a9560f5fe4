-- Says that a locker has no places left, so that the end of its heartbeats is not taken for its death.

return function(group)
  call('ZREM', LOCKERS, unpack(group.fields, 1, group.count))
end
