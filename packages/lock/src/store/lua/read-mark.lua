-- Gives ARGV[1], which shows whose reply it is, and then the mark, KEYS[1].

return ARGV[1] .. (redis.call('GET', KEYS[1]) or '')
