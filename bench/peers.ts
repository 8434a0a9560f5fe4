// The npm RedLocks, each in its own idiom.
import { createRequire } from 'node:module';
import type { Redis } from 'ioredis';

// Loaded untyped: two of the peers ship no types that resolve under `nodenext`.
const load = createRequire(import.meta.url);

/** Our default lease, which every rival is given too. */
export const TTL_MS = 10_000;

export interface Held {
  release(): Promise<unknown>;
}

/** The calls that the workloads make. */
export interface Lock {
  acquire(keys: string[]): Promise<Held>;
  /** Acquires, renews while `work` runs, and releases. */
  using(key: string, work: () => Promise<void>): Promise<unknown>;
}

type Peer = (clients: Redis[], retryMs: number, limit?: number) => Lock;

const redlockLike =
  (loadClass: () => new (clients: Redis[], settings: object) => never): Peer =>
  (clients, retryDelay) => {
    const redlock: {
      acquire(keys: string[], ttlMs: number): Promise<Held>;
      using(keys: string[], ttlMs: number, work: () => Promise<void>): Promise<void>;
    } = new (loadClass())(clients, { retryCount: 10, retryDelay, retryJitter: retryDelay / 2 });
    // These two keep a minority's votes until they give up. With endless retries, racing callers never get the key.
    const acquire = (keys: string[]): Promise<Held> =>
      redlock.acquire(keys, TTL_MS).catch((error) => {
        if (error.name !== 'ExecutionError') throw error;
        return acquire(keys);
      });
    return {
      acquire,
      using: (key, work) => redlock.using([key], TTL_MS, work),
    };
  };

/** For peers with no such call of their own. */
export function withUsing(acquire: Lock['acquire']): Lock {
  async function using(key: string, work: () => Promise<void>) {
    const held = await acquire([key]);
    await work().finally(() => held.release());
  }
  return { acquire, using };
}

export const PEERS: Record<string, Peer> = {
  'redlock 4.2': (clients, retryDelay) => {
    const redlock = new (load('redlock4'))(clients, {
      retryCount: -1,
      retryDelay,
      retryJitter: retryDelay / 2,
    });
    return withUsing(async (keys) => {
      const lock = await redlock.lock(keys, TTL_MS);
      return { release: () => lock.unlock() };
    });
  },
  'redlock 5 beta': redlockLike(() => load('redlock5').default),
  '@sesamecare-oss/redlock': redlockLike(() => load('@sesamecare-oss/redlock').Redlock),
  'redis-semaphore': (clients, retryInterval, limit) => {
    const { RedlockMutex, RedlockSemaphore } = load('redis-semaphore');
    const acquiring =
      (refreshInterval: number) =>
      async ([key]: string[]) => {
        const options = { lockTimeout: TTL_MS, acquireTimeout: 60_000, retryInterval, refreshInterval };
        const lock = limit
          ? new RedlockSemaphore(clients, key, limit, options)
          : new RedlockMutex(clients, key, options);
        await lock.acquire();
        return lock;
      };
    return { acquire: acquiring(0), using: withUsing(acquiring(TTL_MS * 0.8)).using };
  },
  'redlock-universal': (clients, retryDelay) => {
    const { createRedlock, IoredisAdapter } = load('redlock-universal');
    const adapters = clients.map((client) => new IoredisAdapter(client));
    const lockFor = (key?: string) =>
      createRedlock({ adapters, key, ttl: TTL_MS, retryAttempts: 1e6, retryDelay });
    return {
      async acquire([key]) {
        const lock = lockFor(key);
        const handle = await lock.acquire();
        return { release: () => lock.release(handle) };
      },
      using: (key, work) => lockFor(key).using(work),
    };
  },
};
