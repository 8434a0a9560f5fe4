// What leader.ts and bullmq.ts start with: a fence, a locker, and a signal that says when to stop.
import { createFence } from 'fenced-redlock/fencing-pg';
import { createLocker } from 'fenced-redlock/lock';
import pg from 'pg';

const { REDIS_URLS, DATABASE_URL } = process.env;
if (!REDIS_URLS || !DATABASE_URL) throw new Error('Set REDIS_URLS and DATABASE_URL');

export const pool = new pg.Pool({ connectionString: DATABASE_URL });
export const fence = createFence({ pool });
await fence.install();
export const locker = createLocker({ nodes: REDIS_URLS.split(','), fence });

const stopping = new AbortController();
for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => stopping.abort());
export const shutdown = stopping.signal;

export async function close(): Promise<void> {
  await locker.close();
  await pool.end();
}
