// Run several of these. One leads; if it loses its lease it becomes a standby again.
// REDIS_URLS=redis://…,redis://…,redis://… DATABASE_URL=postgres://… node examples/leader.ts
import { setTimeout as sleep } from 'node:timers/promises';
import { close, fence, locker, pool, shutdown } from './setup.ts';

await pool.query('create table if not exists ticks (id serial primary key, term bigint, pid integer)');

await locker.lead('leader', { ttlMs: 2000, signal: shutdown }, async (token) => {
  console.log(`leading in term ${token.value}`);
  // The signal ends the loop promptly. It is the fence that stops a write which is already too late.
  while (!token.signal.aborted) {
    await fence.fencedUpdate(token, 'insert into ticks (term, pid) values ($1, $2)', [
      token.value,
      process.pid,
    ]);
    await sleep(100);
  }
});

await close();
