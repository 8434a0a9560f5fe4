-- The node's time in ms without TIME. A key that expires in the year 2286 counts down on the node's own
-- clock, so all lockers read the same time from it, whatever theirs say.

local END_MS = 1e13

return function()
  call('SET', CLOCK, '', 'NX', 'PX', format('%.0f', END_MS - CLOCK_SEED))
  return END_MS - call('PTTL', CLOCK)
end
