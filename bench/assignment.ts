import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { AcquireOptions } from '@fenced-redlock/lock';

export const OURS = 'fenced-redlock';

/** How an entrant is set up. */
export interface Tuning {
  /** ioredis auto-pipelining, which helps the peers under load and hurts them for one caller. */
  pipelining?: boolean;
  /** A peer's pause between tries on a held key. Default: 10 ms, as in redis-semaphore. */
  retryMs?: number;
  /** The folder of another revision of this project, to run in place of this one. */
  revision?: string;
  /** Whose clients our locker is given. By default it is given URLs. */
  clients?: 'ioredis' | 'node-redis';
  reentrant?: boolean;
  /** Passed to each acquisition. Of the peers, only redis-semaphore takes one: `limit`. */
  options?: AcquireOptions;
}

/** What one worker process is told. */
export interface Assignment extends Tuning {
  workload: string;
  library: string;
  nodes: string[];
  database: string;
  callers: number;
  /** Unique among all assignments of a run. */
  id: number;
}

/** An assignment, as its worker carries it out. */
export interface Job extends Assignment {
  /** Runs `close` before the worker's next assignment. */
  defer(close: () => unknown): void;
}

/** One operation by one caller. It resolves to a number if its latency is not its whole duration. */
export type Operation = (caller: number) => Promise<unknown>;

export type Workload = (job: Job) => Promise<Operation>;

interface Packages {
  lock: typeof import('@fenced-redlock/lock');
  'fencing-pg': typeof import('@fenced-redlock/fencing-pg');
}

/** One of our packages, in the job's revision. */
export function loadOurs<Name extends keyof Packages>(
  name: Name,
  { revision }: Job,
): Promise<Packages[Name]> {
  const root = revision ?? join(import.meta.dirname, '..');
  return import(pathToFileURL(join(root, 'packages', name, 'dist/index.js')).href);
}
