-- The node's time in microseconds, where scripts may not call TIME. A key that expires in the year 2286
-- counts down on the node's own clock, so all lockers read the same time from it, whatever theirs say.

local END_MS = 1e13

return function(key, clientTimeMs)
  call('SET', key, '', 'NX', 'PX', format('%.0f', END_MS - clientTimeMs))
  return (END_MS - call('PTTL', key)) * 1000
end
