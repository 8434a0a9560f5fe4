-- The batch script runs one tick's commands. This part comes before the modules, which all use it.
--
-- KEYS     the counters, the line, the waiting lockers, then the mark and the clock if they are needed,
--          then every command's keys in order. A shared command has two: the lock and its shares.
-- ARGV[1]  the fields below. Every field ends in NUL, which is cheaper to read than JSON or many arguments.
-- ARGV[n]  one group: a run of commands of one operation. See batch.lua.

local SERIAL, -- comes back in the reply, which shows whose reply it is
  NOT_AFTER_MS, -- the time on this node after which the batch is too late to take anything
  OWN_KEYS, -- how many of KEYS are the library's
  KEY_COUNT,
  COUNTER_CAP, -- how many counters to keep
  CLIENT_TIME_MS, -- empty unless scripts may not call TIME
  MARK, -- the mark that the locker last read; empty where it is in another slot, or for clean-ups alone
  RECOVERY_ENDS_MS,
  -- Where a call can reach a new process unnoticed, ";process=end of its recovery" for each known one.
  MASTERS = struct.unpack('sssssssss', ARGV[1])

-- For how much longer this node grants nothing new.
local recoveringMs = 0

-- The line's module, or nil while nobody waits or watches on this node.
local line

-- Answers are JSON, as in answer.ts. A plain grant is left out. `index` counts from 1 in its group.
local answers
local function answer(group, index, json)
  answers = answers or {}
  answers[#answers + 1] = string.format('%d,%s', group.before + index - 1, json)
end
