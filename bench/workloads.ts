import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Fence, Locker } from '@fenced-redlock/lock';
import type { Job, Workload } from './assignment.ts';
import { openBank } from './database.ts';
import { LIBRARY_WORKLOADS } from './library-workloads.ts';
import { openLock, openLocker } from './locks.ts';
import { POSTGRES_WORKLOADS } from './postgres-workloads.ts';

/** Acquires and releases whatever `keysFor` names. */
const cycling =
  (keysFor: (own: string, caller: number, serial: number) => string[]) => async (job: Job, fence?: Fence) => {
    const lock = await openLock(job, fence);
    const own = `order:${randomUUID().slice(0, 8)}`;
    let serial = 0;
    return async (caller: number) => {
      await (await lock.acquire(keysFor(own, caller, serial++))).release();
    };
  };

const fresh = cycling((own, _, serial) => [`${own}:${serial}`]);

/** Calls that only our locker has, each on a fresh key. */
const calling =
  (call: (locker: Locker, key: string) => Promise<unknown>): Workload =>
  async (job) => {
    const locker = await openLocker(job);
    let serial = 0;
    return () => call(locker, `job:${job.id}:${serial++}`);
  };

const nothing = async () => {};

export const WORKLOADS = {
  fresh,
  reused: cycling((own, caller) => [`${own}:${caller}`]),
  oneKey: cycling((own) => [own]),
  multiKey: cycling((own, _, serial) => [0, 1, 2, 3].map((part) => `${own}:${serial}:${part}`)),
  claimed: async (job) => fresh(job, (await openBank(job, 0)).fence),

  async using(job) {
    const lock = await openLock(job);
    let serial = 0;
    return () => lock.using(`job:${job.id}:${serial++}`, nothing);
  },

  /** 1 ms held and 1 ms away. The latency is the wait for the key. */
  async hot(job) {
    const lock = await openLock(job);
    return async () => {
      const askedAt = performance.now();
      const held = await lock.acquire(['hot']);
      const waitedMs = performance.now() - askedAt;
      await sleep(1);
      await held.release();
      await sleep(1);
      return waitedMs;
    };
  },

  trying: calling(async ({ tryAcquireFenced }, key) => {
    const token = await tryAcquireFenced(key);
    if (!token) throw new Error(`${key} is held`);
    await token.release();
  }),
  adopting: calling(async ({ acquireFenced, adopt }, key) => {
    await (await adopt(JSON.stringify(await acquireFenced(key)))).release();
  }),
  inspecting: calling(({ inspect }, key) => inspect(key)),
  reentering: calling(({ withFenced }, key) => withFenced(key, () => withFenced(key, nothing))),

  ...POSTGRES_WORKLOADS,
  ...LIBRARY_WORKLOADS,
} satisfies Record<string, Workload>;
