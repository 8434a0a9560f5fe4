import { randomInt } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { createFence } from '@fenced-redlock/fencing-pg';
import { check } from './checker.ts';
import { type HighestTokens, noteToken } from './conflicts.ts';
import { nowMs } from './history.ts';
import { inflictFaults } from './inflict.ts';
import { MODES } from './modes.ts';
import { Round, withDatabase } from './round.ts';
import { LEASE_MS, NODES, startServers, stopServers, WORKERS } from './stage.ts';
import { Summary } from './summary.ts';
import { drawTimeline } from './timeline.ts';
import { ALL_WORKLOADS } from './workloads.ts';

const USAGE = `Usage: pnpm chaos [--seconds N] [--seed S] [--unfenced | --restarts] [--recovery-ms N] [--out DIR]

  --seconds N      How long to inflict faults (default 60)
  --seed S         Chooses the faults and their order; the timing of the workers varies (default: random)
  --unfenced       The same run with a lock alone, which loses updates
  --restarts       Only restarts, failovers and flushes, which must let no two holders overlap. Ends if they do.
  --recovery-ms N  The lockers' recoveryMs (default ${LEASE_MS}, the lease). With 0, --restarts fails.
  --out DIR        Where the timeline and any violating history go (default out)

Exits with 0 if every check holds, 1 on a violation, and 2 if the run has shown nothing.`;

/** A history is checked and dropped this often, so a long run needs no more memory than a short one. */
const ROUND_SECONDS = 300;

function readOptions() {
  try {
    const { values } = parseArgs({
      options: {
        seconds: { type: 'string', default: '60' },
        seed: { type: 'string', default: `${randomInt(1_000_000)}` },
        unfenced: { type: 'boolean', default: false },
        restarts: { type: 'boolean', default: false },
        'recovery-ms': { type: 'string', default: `${LEASE_MS}` },
        out: { type: 'string', default: 'out' },
        help: { type: 'boolean', short: 'h' },
      },
    });
    const seconds = Number(values.seconds);
    if (!(seconds > 0 && seconds < Infinity)) throw new Error('--seconds must be a number above 0');
    if (!/^\d+$/.test(values['recovery-ms'])) throw new Error('--recovery-ms must be a whole number from 0');
    if (values.unfenced && values.restarts) throw new Error('Choose one of --unfenced and --restarts');
    const mode = MODES[values.restarts ? 'restarts' : values.unfenced ? 'unfenced' : 'fenced'];
    const recoveryMs = Number(values['recovery-ms']);
    if (!values.help) return { seconds, seed: values.seed, mode, recoveryMs, out: values.out };
    console.log(USAGE);
    return process.exit(0);
  } catch (error) {
    console.error(`${(error as Error).message}\n\n${USAGE}`);
    return process.exit(2);
  }
}

const { seconds, seed, mode, recoveryMs, out } = readOptions();
const title = `${mode.title}, seed ${seed}: ${WORKERS} workers, ${NODES} Redis nodes, ${LEASE_MS} ms leases`;
const stem = join(out, mode.name === 'fenced' ? 'chaos' : `chaos-${mode.name}`);
console.log(`${title}, ${seconds} s`);
await mkdir(out, { recursive: true });

const servers = await startServers();
await withDatabase(servers, (pool) => createFence({ pool }).install());
const settings = {
  seed,
  workloads: ALL_WORKLOADS,
  fenced: mode.name !== 'unfenced',
  lockerOptions: { ttlMs: LEASE_MS, recoveryMs },
};
const summary = new Summary();
const highestTokens: HighestTokens = {};
const rounds = Math.ceil(seconds / ROUND_SECONDS);
const startMs = nowMs();

for (let number = 1; number <= rounds; number++) {
  const round = new Round(servers, number, settings);
  const ticker = setInterval(
    () => {
      const elapsed = `${Math.round((nowMs() - startMs) / 1000)} s`.padStart(7);
      console.log(`${elapsed}  ${summary.progress(round.recording.turns.values(), round.recording.faults)}`);
    },
    seconds > 120 ? 30_000 : 5000,
  );
  const history = await round
    .run((stage) => inflictFaults(stage, mode, `${seed}/${number}`, seconds / rounds), { ...highestTokens })
    .finally(() => clearInterval(ticker));

  // The picture and the history that are kept are those of the first violation.
  const violatedBefore = summary.violated;
  summary.add(history.turns, history.faults, round.recording.errors, check(history, mode.checks));
  if (!violatedBefore) await writeFile(`${stem}.svg`, drawTimeline(history, title, Object.keys(mode.layers)));
  if (!violatedBefore && summary.violated) {
    await writeFile(`${stem}.json`, JSON.stringify(history));
    console.log(`Round ${number} has a violation. Its history is in ${stem}.json`);
  }
  for (const turn of history.turns) {
    for (const key of turn.keys) noteToken(highestTokens, turn, key);
  }
}
await stopServers(servers);

const { exitCode, text } = summary.verdict(mode.name);
console.log(`\n${summary.table()}\n\nTimeline: ${stem}.svg\n${text}`);
process.exitCode = exitCode;
