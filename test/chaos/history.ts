import type { HighestTokens } from './conflicts.ts';

/** Milliseconds on the machine's monotonic clock, which all processes share and no fault shifts. */
export const nowMs = () => Number(process.hrtime.bigint() / 1000n) / 1000;

/** A tenant's key is taken exclusively by `rebuild`, and shared by `share` and `permit`. */
export type Workload = 'counter' | 'transfer' | 'set' | 'rebuild' | 'share' | 'permit' | 'leader';

/**
 * What a worker was told about its write. `stale` and `failed` promise that it had no effect. `unknown`, which
 * is also what a killed worker leaves, may be either.
 */
export type Outcome = 'acknowledged' | 'stale' | 'failed' | 'unknown';

/** One turn with a token: acquire, read, write. A leader's turn is one term. */
export interface Turn {
  id: string;
  worker: number;
  /** Which of the worker's concurrent loops took it. */
  loop: number;
  workload: Workload;
  keys: string[];
  /** What it adds to each key's value. */
  changes: number[];
  /** Exclusive unless it says otherwise. */
  mode?: 'shared';
  /** What a semaphore was asked for. */
  semaphore?: { limit: number; weight: number };
  token: number;
  /** The permit numbers on a semaphore's token. */
  permits?: readonly number[] | undefined;
  askedMs: number;
  grantedMs: number;
  /** The last moment at which it looked at its lease, and found that it could count on it. */
  heldUntilMs?: number;
  sentMs?: number | undefined;
  endedMs?: number;
  outcome: Outcome;
}

/** Postgres's own record of a write to one key, made by the statement that wrote. */
export interface Commit {
  turn: string;
  key: string;
  /** Its place among the key's commits, from 1. */
  version: number;
  /** The version that its new value was computed from. */
  readVersion: number;
}

export interface FaultRecord {
  layer: string;
  kind: string;
  label: string;
  startMs: number;
  endMs: number;
}

/** Everything that the checker is given about one round. */
export interface History {
  turns: Turn[];
  faults: FaultRecord[];
  /** When the last fault had healed. */
  calmMs: number;
  /** Every loop that ran. */
  loops: { worker: number; loop: number }[];
  /** The highest tokens of earlier rounds. */
  earlierTokens: HighestTokens;
  /** Workers that died unprovoked, and errors that no fault explains. */
  surprises: string[];
  commits: Commit[];
  initialValues: Record<string, number>;
  finalValues: Record<string, number>;
  /** The turns found in the sets at the end. */
  members: string[];
}

export function groupByKey<T>(items: T[], keysOf: (item: T) => string[]): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    for (const key of keysOf(item)) (groups.get(key) ?? groups.set(key, []).get(key))?.push(item);
  }
  return groups;
}

/** The loops with no acknowledged write that they began after `sinceMs`. */
export function stuckLoops({ loops, turns }: Pick<History, 'loops' | 'turns'>, sinceMs: number) {
  const recent = turns.filter((turn) => turn.askedMs > sinceMs && turn.outcome === 'acknowledged');
  return loops.filter(
    ({ worker, loop }) => !recent.some((turn) => turn.worker === worker && turn.loop === loop),
  );
}
