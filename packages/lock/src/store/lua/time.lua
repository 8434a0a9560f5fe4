-- The node's time in whole milliseconds.

return function()
  return math.floor(nowUs() / 1000)
end
