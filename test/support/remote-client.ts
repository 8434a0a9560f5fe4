// A client that does what its parent says, so that a test can freeze it between any two steps.
import { createFence } from '@fenced-redlock/fencing-pg';
import { type AcquireOptions, createLocker } from '@fenced-redlock/lock';
import pg from 'pg';

export type Call = [name: keyof typeof calls, ...args: unknown[]];

export interface Reply {
  value?: unknown;
  error?: { message: string; code?: string };
}

const { nodes, database, fenced } = JSON.parse(process.argv[2] as string);
const pool = new pg.Pool({ connectionString: database }).on('error', () => {});
const fence = createFence({ pool });
const locker = createLocker(fenced ? { nodes, fence } : { nodes });
let token: Awaited<ReturnType<typeof locker.acquireFenced>>;
let commit: () => Promise<unknown>;

const calls = {
  async acquire(key: string, ttlMs: number, options?: AcquireOptions) {
    token = await locker.acquireFenced(key, { ttlMs, ...options });
    return token;
  },
  async adopt(json: typeof token) {
    token = await locker.adopt(json);
    return token;
  },
  release: () => token.release(),
  query: async (sql: string, params: unknown[]) => (await pool.query(sql, params)).rows,
  fencedUpdate: (sql: string, params: unknown[], json = token) => fence.fencedUpdate(json, sql, params),
  /** Writes in a guarded transaction, which stays open until `commit`. */
  beginWrite: (sql: string, params: unknown[]) =>
    new Promise<void>((written, fail) => {
      const transaction = fence.fencedTransaction(token, async ({ query }) => {
        await query(sql, params);
        await new Promise<void>((leave) => {
          commit = () => {
            leave();
            return transaction;
          };
          written();
        });
      });
      transaction.catch(fail);
    }),
  commit: () => commit(),
};

process.on('message', async ([name, ...args]: Call) => {
  try {
    process.send?.({ value: await Reflect.apply(calls[name], undefined, args) });
  } catch (error) {
    process.send?.({ error: { ...(error as object), message: (error as Error).message } });
  }
});
process.send?.({});
