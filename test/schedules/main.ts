// Runs the real client and the real Lua under seeded faults: `pnpm schedules --count N --seed S [--trace]`.
// With `--no-recovery` the lockers have `recoveryMs: 0`, and it reports the second holders that follow.
import { parseArgs } from 'node:util';
import { Redis } from 'ioredis';
import { startRedis } from '../servers/index.ts';
import { CLIMATES } from './plan.ts';
import { Runner } from './runner.ts';

const SIDE_BY_SIDE = 200;
const SHOWN_OF_EACH_KIND = 3;

function readOptions() {
  const { values } = parseArgs({
    options: {
      count: { type: 'string', default: '2000' },
      seed: { type: 'string', default: '1' },
      climate: { type: 'string' },
      trace: { type: 'boolean', default: false },
      'no-recovery': { type: 'boolean', default: false },
    },
  });
  const whole = (name: 'count' | 'seed') => {
    if (/^[1-9]\d{0,8}$/.test(values[name])) return Number(values[name]);
    throw new Error(
      `--${name} must be a whole number from 1 to 999999999, not ${JSON.stringify(values[name])}`,
    );
  };
  const climate = CLIMATES.find((one) => one === values.climate);
  if (climate !== values.climate) throw new Error(`--climate must be one of ${CLIMATES.join(', ')}`);
  return {
    count: whole('count'),
    seed: whole('seed'),
    trace: values.trace,
    climate,
    hasRecovery: !values['no-recovery'],
  };
}

let options: ReturnType<typeof readOptions>;
try {
  options = readOptions();
} catch (error) {
  console.error(
    `${(error as Error).message}\nUsage: pnpm schedules [--count N] [--seed FIRST] [--climate NAME] [--trace] [--no-recovery]`,
  );
  process.exit(2);
}

const { count, seed: firstSeed, trace, climate, hasRecovery } = options;
// Schedules make errors by the thousand, and only a replay needs to know where.
if (!trace) Error.stackTraceLimit = 0;
const server = await startRedis();
const redis = new Redis(server.url, { retryStrategy: null });
const runner = new Runner(redis, { climate, hasRecovery });
const chosen = (climate ? ` --climate ${climate}` : '') + (hasRecovery ? '' : ' --no-recovery');
const startMs = performance.now();
const counts: Record<string, number> = {};
const failures: Record<string, number> = {};
let failed = 0;
let tokens = 0;

for (let done = 0; done < count; done += SIDE_BY_SIDE) {
  const seeds = Array.from({ length: Math.min(SIDE_BY_SIDE, count - done) }, (_, i) => firstSeed + done + i);
  for (const { seed, world } of await runner.run(seeds, trace)) {
    if (trace) console.log(`Seed ${seed}:`, world.plan, `\n${world.simulation.trace?.join('\n')}\n`);
    tokens += world.issues.length;
    for (const [name, times] of Object.entries(world.counts)) counts[name] = (counts[name] ?? 0) + times;
    const [violation] = world.violations;
    if (!violation) continue;
    const kind = violation.slice(0, violation.indexOf(':'));
    failures[kind] = (failures[kind] ?? 0) + 1;
    failed++;
    if (failures[kind] > SHOWN_OF_EACH_KIND) continue;
    console.log(`Seed ${seed} (${world.plan.climate}) failed: ${violation}`);
    console.log(`  Replay: npx -y pnpm schedules --count 1 --seed ${seed} --trace${chosen}`);
  }
  if (done > 0 && done % 10_000 === 0) console.error(`${done} of ${count} schedules, ${failed} failed`);
}
redis.disconnect();
await server.stop();

const list = (byName: Record<string, number>) =>
  Object.entries(byName)
    .map(([name, times]) => `${name} ${times}`)
    .sort()
    .join(', ');
const seconds = ((performance.now() - startMs) / 1000).toFixed(1);
console.log(`Faults and uses: ${list(counts) || 'none'}`);
console.log(
  `${count} schedules from seed ${firstSeed}: ${tokens} tokens, ${runner.scriptCalls} script calls`,
);
console.log(failed ? `${failed} failed (${list(failures)}) in ${seconds} s` : `All passed in ${seconds} s`);
if (failed) process.exitCode = 1;
