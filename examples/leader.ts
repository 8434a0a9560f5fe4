// Run several of these. One leads; if it loses its lease it becomes a standby again.
// REDIS_URLS=redis://…,redis://…,redis://… DATABASE_URL=postgres://… node --import tsx examples/leader.ts
import { setTimeout as sleep } from 'node:timers/promises';
import { createFence } from 'fenced-redlock/fencing-pg';
import { createLocker, type Token } from 'fenced-redlock/lock';
import pg from 'pg';

const { REDIS_URLS, DATABASE_URL } = process.env;
if (!REDIS_URLS || !DATABASE_URL) throw new Error('Set REDIS_URLS and DATABASE_URL');

const pool = new pg.Pool({ connectionString: DATABASE_URL });
const fence = createFence({ pool });
await fence.install();
await pool.query('create table if not exists ticks (id serial primary key, term bigint, pid integer)');
const locker = createLocker({ nodes: REDIS_URLS.split(','), fence });

const shutdown = new AbortController();
for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => shutdown.abort());

/** The signal ends the loop promptly. It is the fence that stops a write which is already too late. */
async function lead(token: Token): Promise<void> {
  console.log(`leading in term ${token.value}`);
  while (!token.signal.aborted) {
    await fence.fencedUpdate(token, 'insert into ticks (term, pid) values ($1, $2)', [
      token.value,
      process.pid,
    ]);
    await sleep(100);
  }
  throw token.signal.reason;
}

while (!shutdown.signal.aborted) {
  console.log('standing by');
  try {
    await locker.withFenced('leader', { ttlMs: 2000, waitMs: Infinity, signal: shutdown.signal }, lead);
  } catch (error) {
    if (shutdown.signal.aborted) break;
    console.log(`stepped down: ${(error as Error).message}`);
    await sleep(100);
  }
}

await locker.close();
await pool.end();
console.log('stopped');
