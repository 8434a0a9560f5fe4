-- Does nothing. A majority's answers show that those nodes are admitted, and so that their clocks are known.

return function() end
