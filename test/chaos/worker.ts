// One client process. It uses only the packages' public names, and reports all it is told.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Token } from '@fenced-redlock/lock';
import pg from 'pg';
import { Random } from '../random.ts';
import { nowMs, type Outcome, type Turn, type Workload } from './history.ts';
import { loopsFor, type Plan, plan, read, writeStatement } from './workloads.ts';

export interface WorkerSettings {
  seed: string;
  workloads: Workload[];
  fenced: boolean;
  /** Passed on to `createLocker`. */
  lockerOptions: { ttlMs: number; recoveryMs?: number };
  /** What to import in place of the packages of this checkout. */
  release?: { lock: string; fence: string } | undefined;
}

export interface WorkerInput extends WorkerSettings {
  worker: number;
  /** Different for each process, also for one that replaces a killed worker. */
  name: string;
  nodes: string[];
  database: string;
}

export type Order = { clockShiftMs: number } | { holdAfterRead: boolean };

export type Report =
  | { type: 'ready' }
  | { type: 'turn' | 'holding'; turn: Turn }
  | { type: 'error'; code: string; surprise?: string | undefined };

const input: WorkerInput = JSON.parse(process.argv[2] as string);
const { createLocker }: typeof import('@fenced-redlock/lock') = await import(
  input.release?.lock ?? '@fenced-redlock/lock'
);
const { createFence }: typeof import('@fenced-redlock/fencing-pg') = await import(
  input.release?.fence ?? '@fenced-redlock/fencing-pg'
);
const pool = new pg.Pool({ connectionString: input.database }).on('error', () => {});
const fence = input.fenced ? createFence({ pool }) : undefined;
const locker = createLocker({
  nodes: input.nodes,
  ...input.lockerOptions,
  waitMs: 2000,
  ...(fence && { fence }),
});

const orders = { clockShiftMs: 0, holdAfterRead: false };
const trueNow = Date.now;
Date.now = () => trueNow() + orders.clockShiftMs;
process.on('message', (order: Order) => Object.assign(orders, order));
let turns = 0;

/** Resolves once the report would survive this process being killed. */
function report(message: Report): Promise<unknown> {
  return new Promise((resolve) => process.send?.(message, resolve));
}

async function takeTurn(loop: number, planned: Plan, random: Random): Promise<void> {
  const { keys, mode, semaphore } = planned;
  const kind = semaphore ?? (mode && { mode });
  const askedMs = nowMs();
  await using token = await locker.acquireFenced(keys, { ...kind, autoExtend: random.pick(true, false) });
  await work(token, { loop, askedMs, ...planned }, random);
}

/** Campaigns until one term has ended of its own accord. */
async function lead(loop: number, planned: Plan, random: Random): Promise<void> {
  let askedMs = nowMs();
  await locker.lead(planned.keys[0] as string, async (token) => {
    try {
      await work(token, { loop, askedMs, ...planned }, random);
    } catch (error) {
      // Reported here, because `lead` keeps to itself what a lost term throws.
      await report(classify(error as Failure));
    }
    askedMs = nowMs();
  });
}

async function work(
  token: Token,
  asked: Plan & Pick<Turn, 'loop' | 'askedMs'>,
  random: Random,
): Promise<void> {
  const grant = { token: token.value, permits: token.permits, grantedMs: nowMs() };
  const id = `${input.name}.${++turns}`;
  const turn: Turn = { id, worker: input.worker, ...asked, ...grant, outcome: 'unknown' };
  noteIfHeld(token, turn);
  await report({ type: 'turn', turn });

  try {
    const [sql, params] = writeStatement(turn, await read(pool, turn.keys));
    await think(token, turn, random);
    // Whatever the lease says: a pause can always come right after a look at it.
    turn.sentMs = nowMs();
    if (!fence) await pool.query(sql, params);
    else if (random.integer(1, 4) > 1) await fence.fencedUpdate(token, sql, params);
    else await fence.fencedTransaction(token, ({ query }) => query(sql, params).then(() => sleep(2)));
    turn.outcome = 'acknowledged';
  } catch (error) {
    turn.outcome = outcomeOf(turn, error as Failure);
    throw error;
  } finally {
    noteIfHeld(token, turn);
    await report({ type: 'turn', turn: { ...turn, endedMs: nowMs() } });
  }
}

/** The time is read first, so that a pause can only make the hold look shorter than it was. */
function noteIfHeld(token: Token, turn: Turn): void {
  const ms = nowMs();
  if (token.remainingMs > 0) turn.heldUntilMs = ms;
}

async function think(token: Token, turn: Turn, random: Random): Promise<void> {
  const waitWhile = async (condition: () => boolean) => {
    do {
      await sleep(3);
      noteIfHeld(token, turn);
    } while (condition());
  };
  // A term is often longer than a lease, so that it depends on renewals.
  const endMs =
    nowMs() + random.between(0, turn.workload === 'leader' ? 1.25 * input.lockerOptions.ttlMs : 6);
  await waitWhile(() => nowMs() < endMs && !orders.holdAfterRead);
  if (!orders.holdAfterRead) return;
  await report({ type: 'holding', turn });
  await waitWhile(() => orders.holdAfterRead);
}

type Failure = Error & { code?: string };

/** The fence is taken at its word: any error but OUTCOME_UNKNOWN means that nothing was written. */
function outcomeOf({ sentMs }: Turn, { code }: Failure): Outcome {
  if (code === 'STALE_TOKEN') return 'stale';
  return sentMs !== undefined && (!fence || code === 'OUTCOME_UNKNOWN') ? 'unknown' : 'failed';
}

const FAULT_CODES =
  /^(LOCK_(BUSY|LOST)|NO_QUORUM|STALE_TOKEN|FENCE_(BUSY|UNAVAILABLE)|OUTCOME_UNKNOWN|ROLLED_BACK)$/;
const LOST_CONNECTION =
  /^(ECONNRESET|ECONNREFUSED|EPIPE|57P0[123]|08\w{3})$|Connection terminated|not queryable/;
const DEADLOCK = '40P01';

function classify(error: Failure): Report {
  const code = error.code ?? error.message;
  if (LOST_CONNECTION.test(code)) return { type: 'error', code: 'Postgres connection lost' };
  // Only writers that nothing keeps apart can deadlock.
  const explained = FAULT_CODES.test(code) || (!fence && code === DEADLOCK);
  return { type: 'error', code, surprise: explained ? undefined : error.stack };
}

async function runLoop(workloads: Workload[], loop: number): Promise<never> {
  const random = new Random(`${input.seed}/${input.name}/${loop}`);
  for (;;) {
    try {
      const planned = plan(random.pick(...workloads), random);
      await (planned.workload === 'leader' ? lead : takeTurn)(loop, planned, random);
      await sleep(random.between(0, 20));
    } catch (error) {
      await report(classify(error as Failure));
      await sleep(random.between(50, 150));
    }
  }
}

await report({ type: 'ready' });
await Promise.all(loopsFor(input.workloads).map(runLoop));
