import { createHash } from 'node:crypto';
import batch from '../lua/batch.lua.generated.ts';
import batchHeader from '../lua/batch-header.lua.generated.ts';
import commands from '../lua/commands.lua.generated.ts';
import common from '../lua/common.lua.generated.ts';
import counters from '../lua/counters.lua.generated.ts';
import exclusive from '../lua/exclusive.lua.generated.ts';
import firstShares from '../lua/first-shares.lua.generated.ts';
import lift from '../lua/lift.lua.generated.ts';
import line from '../lua/line.lua.generated.ts';
import lockers from '../lua/lockers.lua.generated.ts';
import obstacle from '../lua/obstacle.lua.generated.ts';
import places from '../lua/places.lua.generated.ts';
import prelude from '../lua/prelude.lua.generated.ts';
import probe from '../lua/probe.lua.generated.ts';
import process from '../lua/process.lua.generated.ts';
import shareSet from '../lua/share-set.lua.generated.ts';
import shares from '../lua/shares.lua.generated.ts';
import time from '../lua/time.lua.generated.ts';
import ttlClock from '../lua/ttl-clock.lua.generated.ts';
import values from '../lua/values.lua.generated.ts';
import { OPERATIONS } from '../operations.ts';

/** Lua's `require`, for a script: `load(name)` runs that file once in a call, and gives what it returns. */
function loader(files: Record<string, string>): string {
  const branches = Object.entries(files).map(([name, lua]) => `if name == '${name}' then\n${lua}`);
  return `local function build(name)\n${common}\n${branches.join('else')}end\nend
local loaded = { counters = false }
load = function(name)
  loaded[name] = loaded[name] or build(name)
  return loaded[name]
end`;
}

const operations = Object.fromEntries(Object.values(OPERATIONS).map(({ name, lua }) => [name, lua]));
const modules = {
  counters,
  values,
  lift,
  time,
  commands,
  exclusive,
  shares,
  shareSet,
  firstShares,
  obstacle,
  line,
  places,
  lockers,
};

export const BATCH_SCRIPT = [
  prelude,
  batchHeader,
  loader({ ...operations, ...modules, process, ttlClock }),
  batch,
].join('\n');

export const PROBE_SCRIPT = [prelude, loader({ process, ttlClock }), probe].join('\n');

export const BATCH_SHA = createHash('sha1').update(BATCH_SCRIPT).digest('hex');
