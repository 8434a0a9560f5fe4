// A job that holds one lock and hands its token to worker processes, which write under it.
// REDIS_URLS=redis://…,redis://…,redis://… DATABASE_URL=postgres://… node examples/job.ts
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createFence } from 'fenced-redlock/fencing-pg';
import { createLocker } from 'fenced-redlock/lock';
import pg from 'pg';

const { REDIS_URLS, DATABASE_URL } = process.env;
if (!REDIS_URLS || !DATABASE_URL) throw new Error('Set REDIS_URLS and DATABASE_URL');

const pool = new pg.Pool({ connectionString: DATABASE_URL, allowExitOnIdle: true });
const fence = createFence({ pool });
await fence.install();
await pool.query('create table if not exists report (region text primary key, token bigint)');
await using locker = createLocker({ nodes: REDIS_URLS.split(','), fence });

// This process renews the lease. Each worker has its own region: one token does not keep them apart.
await locker.withFenced('report', async (token) => {
  const workers = ['north', 'south', 'west'].map(async (region) => {
    const worker = fork(new URL('job-worker.ts', import.meta.url), [region, JSON.stringify(token)], {
      signal: token.signal,
    });
    const [code] = await once(worker, 'exit');
    if (code !== 0) throw new Error(`The worker for ${region} failed`);
  });
  await Promise.all(workers);
  console.log(`report written under ${JSON.stringify(token)}`);
});
