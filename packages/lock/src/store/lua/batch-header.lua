-- The batch script runs one tick's commands. This part comes before the modules, which all use it.
--
-- KEYS     the counters, the line, the waiting lockers, then the mark and the clock if they are needed,
--          then every command's keys in order. A shared command has two: the lock and its shares.
-- ARGV[1]  the fields below. Every field ends in NUL, which is cheaper to read than JSON or many arguments.
-- ARGV[n]  one group: a run of commands of one operation. See batch.lua.

local COUNTERS, LINE, LOCKERS = KEYS[1], KEYS[2], KEYS[3]
local SERIAL, -- comes back in the reply, which shows whose reply it is
  NOT_AFTER_MS, -- the time on this node after which the batch is too late to take anything
  OWN_KEYS, -- how many of KEYS are the library's
  KEY_COUNT,
  TRIM_RANK, -- the highest rank to trim from the counters: minus one more than the number to keep
  MARK, -- the mark that the locker last read; empty where it is in another slot
  RECOVERY_ENDS_MS,
  MASTERS, -- where a call can reach a new process unnoticed: ";process=recovery's end" for each known one
  SEED = unpackFields('sssssssss', ARGV[1])

if SEED ~= '' then CLOCK, CLOCK_SEED = KEYS[OWN_KEYS + 0], SEED end

local function recoveringMs()
  return RECOVERY_ENDS_MS - nowMs()
end

-- The line's module, or nil while nobody waits or watches on this node.
local line

-- Answers are JSON, as in answer.ts. A plain grant is left out. `index` counts from 1 in the group in hand.
local REFUSED = '{"type":"refused"}'
local answers, answered = nil, 0
local function answer(index, json)
  answers = answers or {}
  answers[#answers + 1] = format('%.0f,%s', answered + index - 1, json)
end
