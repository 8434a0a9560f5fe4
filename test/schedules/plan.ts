import type { Topology } from '../../packages/lock/src/store/redis/driver.ts';
import type { Random } from '../random.ts';

/** Each is a probability: per call, unless it says otherwise. */
export interface Faults {
  /** The request or its reply never arrives. */
  drop: number;
  /** The request runs twice. */
  repeat: number;
  /** The request or its reply takes up to `lagMs` longer. */
  lag: number;
  /** The call leaves its connection's order, to overtake or be overtaken. */
  reorder: number;
  /** The client is given the reply to its previous call. */
  mismatch: number;
  /** The connection goes down for a while. */
  cut: number;
  /** The node loses a lock just before the call. */
  evict: number;
  /** Some nodes are flushed just before the call. */
  wipe: number;
  /** Some nodes restart blank. */
  restart: number;
  /** Some nodes restart from an old snapshot, or fail over to a replica that lags. */
  rollback: number;
  /** The node has forgotten its scripts. */
  flush: number;
  /** The client is paused while it waits for the reply. */
  pause: number;
  /** The same, and its monotonic clock stands still. */
  suspend: number;
  /** Per wake-up: it is lost. */
  deaf: number;
  /** Per lease: it is broken on purpose. */
  force: number;
  /** Per lease: some nodes forget, in one of those three ways, while it is held. */
  ambush: number;
  /** Per locker: it is closed in the middle of its work. */
  close: number;
}

export const NO_FAULTS: Faults = {
  drop: 0,
  repeat: 0,
  lag: 0,
  reorder: 0,
  mismatch: 0,
  cut: 0,
  evict: 0,
  wipe: 0,
  restart: 0,
  rollback: 0,
  flush: 0,
  pause: 0,
  suspend: 0,
  deaf: 0,
  force: 0,
  ambush: 0,
  close: 0,
};

/**
 * - `calm`: no call is lost, so every waiter must be served and nothing may be left behind.
 * - `restarts`: nodes forget, but running holders can reach them, so no lease may be lost, however long it is.
 * - `rough`: any fault but the early loss of keys, so there must be one holder at a time.
 * - `amnesia`: rough, and nodes forget too. No lease is longer than `recoveryMs`, so the same must hold.
 * - `storm`: any fault at all. Tokens must still be unique and rise.
 * - `scramble`: a storm on one key that hardly ever stays, so that attempts overlap at every step.
 */
export const CLIMATES = ['calm', 'restarts', 'rough', 'amnesia', 'storm', 'scramble'] as const;
export type Climate = (typeof CLIMATES)[number];

/** How often each climate comes up. Those that take many script calls are rare. */
const WEIGHTS: Record<Climate, number> = {
  calm: 5,
  restarts: 1,
  rough: 3,
  amnesia: 6,
  storm: 4,
  scramble: 5,
};

/** What a caller can do in one turn; see turns.ts. */
export type Use = 'lock' | 'share' | 'permit' | 'nest' | 'lead';

export interface Plan {
  readonly climate: Climate;
  readonly topology: Topology;
  readonly nodeEpochsMs: readonly number[];
  readonly clientEpochsMs: readonly number[];
  /** Each client but the first may start as late as this, and so know nothing of what went before. */
  readonly lateStartMs: number;
  readonly callersPerClient: number;
  readonly turnsPerCaller: number;
  readonly uses: readonly Use[];
  readonly keys: readonly string[];
  /** The limits that semaphores are given. With several, callers disagree about a key's. */
  readonly limits: readonly number[];
  readonly counterCap: number;
  /** Whether the counters start far above every clock, so that proposals leave the whole job to them. */
  readonly hasHighCounters: boolean;
  readonly fenced: boolean;
  readonly ttlMs: number;
  readonly minHoldMs: number;
  readonly recoveryMs: number;
  readonly waitsMs: readonly number[];
  readonly holdMs: number;
  readonly timeoutMs: number;
  readonly lagMs: number;
  /** The longest that a connection stays down. */
  readonly outageMs: number;
  readonly faults: Faults;
}

const RIGHT = Date.UTC(2020, 0);
const YEAR = 365 * 86_400_000;
export const HIGH_COUNTER = (RIGHT + 10 * YEAR) * 1000;

/** What the command line, and not the seed, decides. */
export interface Choices {
  readonly climate: Climate | undefined;
  readonly hasRecovery: boolean;
}

export function makePlan(random: Random, { climate: only, hasRecovery }: Choices): Plan {
  const drawn = random.pick(...CLIMATES.flatMap((one) => Array<Climate>(WEIGHTS[one]).fill(one)));
  const plan = planFor(only ?? drawn, random);
  return hasRecovery ? plan : { ...plan, recoveryMs: 0 };
}

function planFor(climate: Climate, random: Random): Plan {
  const several = <T>(low: number, high: number, make: () => T) =>
    Array.from({ length: random.integer(low, high) }, make);
  // Each fault is off in some schedules: all of them at once would let little else happen.
  const some = (most: number) => random.pick(0, most / 4, most);
  const forgetting = (most: number) => ({
    wipe: some(most),
    restart: some(most),
    rollback: some(most),
    ambush: random.pick(0.3, 0.8),
  });
  const anyClock = () => RIGHT + random.pick(0, 0, 50, -50, YEAR, -YEAR);

  const calm: Plan = {
    climate,
    topology: random.pick('server', 'server', 'sentinel'),
    nodeEpochsMs: several(3, random.pick(3, 5), anyClock),
    clientEpochsMs: several(2, 3, anyClock),
    lateStartMs: random.pick(0, 10),
    callersPerClient: random.integer(1, 2),
    turnsPerCaller: random.integer(1, 2),
    uses: [
      'lock',
      ...several(0, 4, () => random.pick<Use>('lock', 'share', 'permit', 'permit', 'nest', 'lead')),
    ],
    keys: ['a', 'b', 'c', 'd'].slice(0, random.pick(1, 1, 2, 2, 3, 4)),
    limits: several(1, 2, () => random.integer(1, 4)),
    counterCap: random.pick(1, 2, 3, 100),
    hasHighCounters: random.chance(0.7),
    fenced: random.chance(0.2),
    ttlMs: 30_000,
    minHoldMs: 40,
    recoveryMs: 30_000,
    waitsMs: [0, 10, Infinity, Infinity, Infinity],
    holdMs: 10,
    timeoutMs: 1000,
    lagMs: 20,
    outageMs: 100,
    faults: {
      ...NO_FAULTS,
      repeat: some(0.2),
      lag: some(0.3),
      flush: some(0.1),
      deaf: some(1),
      close: some(0.3),
    },
  };
  if (climate === 'calm') return calm;
  if (climate === 'restarts') {
    // A locker that has closed cannot put back the keys that minHoldMs is keeping.
    const faults = { ...calm.faults, ...forgetting(0.002), close: 0 };
    return {
      ...calm,
      turnsPerCaller: 1,
      ttlMs: 3000,
      minHoldMs: 2000,
      recoveryMs: 1000,
      waitsMs: [10, 2000],
      holdMs: 1800,
      faults,
    };
  }
  if (climate === 'scramble') {
    return {
      ...calm,
      nodeEpochsMs: several(3, random.pick(3, 3, 3, 5), anyClock),
      clientEpochsMs: several(3, 4, anyClock),
      callersPerClient: 1,
      turnsPerCaller: 3,
      uses: random.pick<Use[]>(['lock'], ['lock'], ['lock', 'share'], ['permit'], ['lock', 'permit']),
      keys: ['a'],
      limits: [random.integer(1, 2)],
      hasHighCounters: true,
      fenced: false,
      ttlMs: 300,
      minHoldMs: 0,
      recoveryMs: 0,
      waitsMs: [0],
      holdMs: 0,
      lagMs: 6,
      faults: {
        ...NO_FAULTS,
        drop: some(0.05),
        repeat: some(0.05),
        lag: 0.3,
        reorder: some(0.2),
        evict: 0.8,
      },
    };
  }

  const ttlMs = random.pick(30, 100, 300);
  const minHoldMs = random.pick(ttlMs / 2, ttlMs / 2, ttlMs * 1.5);
  const rough: Plan = {
    ...calm,
    lateStartMs: random.pick(0, ttlMs),
    ttlMs,
    minHoldMs,
    recoveryMs: Math.max(ttlMs, minHoldMs),
    waitsMs: [0, ttlMs / 2, ttlMs * 2],
    holdMs: random.pick(5, ttlMs * 1.5),
    timeoutMs: random.pick(50, 200),
    lagMs: random.pick(10, ttlMs * 1.5),
    outageMs: random.pick(5, ttlMs * 2),
    faults: {
      ...calm.faults,
      drop: some(0.2),
      reorder: some(0.5),
      mismatch: some(0.01),
      cut: some(0.04),
      pause: some(0.015),
      suspend: some(0.015),
    },
  };
  if (climate === 'rough') return rough;
  if (climate === 'amnesia') {
    // Leases must be won and held for there to be anything to forget, so the other faults are rarer.
    const faults = { ...rough.faults, drop: some(0.05), cut: some(0.01), ...forgetting(0.008) };
    return {
      ...rough,
      waitsMs: [ttlMs / 2, ttlMs * 2, ttlMs * 4],
      keys: rough.keys.slice(0, 2),
      holdMs: ttlMs * 1.5,
      lagMs: random.pick(5, ttlMs / 2),
      faults,
    };
  }
  // Only a fence keeps tokens rising when counters are lost.
  const lostCounters = rough.fenced ? forgetting(0.02) : {};
  return { ...rough, faults: { ...rough.faults, evict: some(0.3), force: some(1), ...lostCounters } };
}
