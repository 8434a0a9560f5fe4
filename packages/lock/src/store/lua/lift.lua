-- Lifts the keys' counters to at least `value`.

local counters = load('counters')

return function(keys, value)
  local found, lifts = counters.read(keys, value), {}
  for i, key in ipairs(keys) do
    if not found or found[i] < tonumber(value) then lifts[#lifts + 1], lifts[#lifts + 2] = value, key end
  end
  counters.write(lifts)
end
