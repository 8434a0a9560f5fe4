import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { asRole, connect, DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';
import { failure } from '../../../test/support/failure.ts';
import { createFence } from '../src/index.ts';

const postgres = usePostgres();
const requests = (handle) => Promise.all(Array.from({ length: 25 }, (_, n) => handle(n)));
/** PgBouncer would keep its own connections, and share a session's settings. */
const direct = (url) => Object.assign(new URL(url), { port: postgres.server.port }).href;

test.each([1, 10])('25 requests that hold a client can claim and write (pool of %i)', async (max) => {
  const { fence, pool, balance } = await postgres.openBank({ poolConfig: { max } });
  await requests(async (n) => {
    const client = await pool.connect();
    try {
      await fence.claim(token(1, `key:${n}`));
      await fence.fencedUpdate(token(1, `key:${n}`), DEPOSIT);
    } finally {
      client.release();
    }
  });
  expect(await balance()).toBe(25);
});

test.each([1, 10])('25 transactions can each nest two more under other locks (pool of %i)', async (max) => {
  const { fence, balance } = await postgres.openBank({ poolConfig: { max } });
  async function locked(key, work) {
    await fence.claim(token(1, key, key));
    await fence.fencedTransaction(token(1, key, key), work);
  }
  await requests((n) =>
    locked(`a:${n}`, () => locked(`b:${n}`, () => locked(`c:${n}`, ({ query }) => query(DEPOSIT)))),
  );
  expect(await balance()).toBe(25);
});

test('a frozen holder is evicted although the pool has no connection to give', async () => {
  const { fence, pool, hold, fenceOf } = await postgres.openBank({ graceMs: 50 });
  await hold(token(1));
  const clients = await Promise.all(Array.from({ length: 10 }, () => pool.connect()));
  await fence.claim(token(2)).finally(() => clients.map((client) => client.release()));
  expect(await fenceOf()).toBe(2);
});

test("the fence's own connections are set up as the pool's are, and end with it", async () => {
  const { url, admin, rows, backends } = await postgres.openBank();
  await admin.fence.claim(token(1));
  await rows('create role tenant superuser');
  const { hostname: host, port, username: user, password, pathname } = new URL(direct(url));
  const options = { host, port, user, database: pathname.slice(1), application_name: 'shop', max: 1 };
  const pool = new pg.Pool({ ...options, password: async () => password });
  pool.on('connect', (client) => void client.query('set role tenant; set search_path = shop'));
  const only = await pool.connect();
  const settings = "select current_user::text as role, current_setting('search_path') as path";
  expect((await createFence({ pool }).fencedUpdate(token(1), settings)).rows).toEqual([
    { role: 'tenant', path: 'shop' },
  ]);
  only.release();
  await pool.end();
  await until('them to end', async () => (await backends("application_name = 'shop'")).length === 0);
});

test('a claim waits for the pool where Postgres allows no further connection', async () => {
  const { url, admin, rows, fenceOf } = await postgres.openBank();
  const { fence, pool } = connect(direct(await asRole(url, 'limited')), { poolConfig: { max: 1 } });
  await admin.fence.install({ grantTo: 'limited' });
  await rows('alter role limited connection limit 1');
  const only = await pool.connect();
  const claim = fence.claim(token(1, 'patient'), { timeoutMs: 60_000 });
  const hasty = await failure(fence.claim(token(1), { timeoutMs: 300 }));
  only.release();
  await claim;
  expect(hasty).toMatchObject({ code: 'FENCE_UNAVAILABLE' });
  expect([await fenceOf('patient'), await fenceOf()]).toEqual([1, undefined]);
});

test('a write gives up after a minute in which no connection has changed hands', async () => {
  const { fence, pool } = await postgres.openBank({ poolConfig: { max: 1 } });
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  await fence.claim(token(1));
  const only = await pool.connect();
  const finishers: unknown[] = [];
  const work = () => new Promise((finish) => finishers.push(finish));
  const onSpares = [fence.fencedTransaction(token(1), work), fence.fencedTransaction(token(1), work)];
  await vi.advanceTimersByTimeAsync(1000);
  await until('both spare connections to be taken', () => finishers.length === 2);

  let error;
  failure(fence.fencedUpdate(token(1), DEPOSIT)).then((failed) => (error = failed));
  await vi.advanceTimersByTimeAsync(59_000);
  const early = error;
  await vi.advanceTimersByTimeAsync(1000);
  only.release();
  for (const finish of finishers) finish();
  await Promise.all(onSpares);
  expect([early, error]).toMatchObject([undefined, { code: 'FENCE_UNAVAILABLE' }]);
});

test('a write that is queued for a pool when it ends is refused', async () => {
  const { url, admin } = await postgres.openBank();
  await admin.fence.claim(token(1));
  const pool = new pg.Pool({ connectionString: url, max: 1 });
  const only = await pool.connect();
  const write = createFence({ pool }).fencedUpdate(token(1), DEPOSIT);
  const ended = pool.end();
  only.release();
  await ended;
  await expect(write).rejects.toMatchObject({ code: 'FENCE_UNAVAILABLE' });
});

test('close lets a running transaction finish, ends the connections and refuses later calls', async () => {
  const { url, backends, balance } = await postgres.openBank();
  const fence = createFence({ connectionString: `${direct(url)}?application_name=own` });
  onTestFinished(() => fence.close());
  await fence.claim(token(1));
  let closed;
  await fence.fencedTransaction(token(1), async ({ query }) => {
    closed = fence.close();
    await query(DEPOSIT);
  });
  await closed;
  expect(await balance()).toBe(1);
  await until('them to end', async () => (await backends("application_name = 'own'")).length === 0);
  for (const call of [fence.claim(token(2)), fence.fencedUpdate(token(1), DEPOSIT), fence.install()].map(
    failure,
  )) {
    expect(await call).toMatchObject({ code: 'FENCE_CLOSED' });
  }
});

test('close stops the claims of its fence, and leaves a given pool to its other users', async () => {
  const { fence, pool, hold, untilWaiting } = await postgres.openBank({ graceMs: 2000 });
  const holder = await hold(token(1));
  const claim = failure(fence.claim(token(2)));
  await untilWaiting();
  await fence[Symbol.asyncDispose]();
  expect(await claim).toMatchObject({ code: 'FENCE_CLOSED' });
  await until('the connection to come back', () => pool.idleCount === pool.totalCount);
  expect((await holder.query('commit')).command).toBe('COMMIT');
  await createFence({ pool }).claim(token(3));
});

test('a connection that was put back inside a transaction carries no write, and commits none', async () => {
  const { fence, pool, admin, balance } = await postgres.openBank({ poolConfig: { max: 1 } });
  await admin.fence.claim(token(1));
  for (const call of [
    () => fence.fencedUpdate(token(1), DEPOSIT),
    () => fence.fencedTransaction(token(1), ({ query }) => query(DEPOSIT)),
    () => fence.claim(token(1, 'other')),
  ]) {
    await pool.query('begin; update accounts set balance = 100 where id = 2');
    await expect(call()).rejects.toMatchObject({
      code: 'FENCE_UNAVAILABLE',
      message: expect.stringContaining('inside a transaction'),
    });
    await call();
  }
  expect([await balance(1), await balance(2)]).toEqual([2, 0]);
});

/** A pool of one that is held, where a claim was served by a spare connection and has left its request queued. */
async function poolWithLeftoverRequest() {
  const bank = await postgres.openBank({ poolConfig: { max: 1, connectionTimeoutMillis: 60_000 } });
  const only = await bank.pool.connect();
  // The pool's timeouts pass only when the test says so, and the fence never finds the pool stalled.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  vi.spyOn(globalThis, 'setInterval').mockReturnValue({ unref() {} } as never);
  onTestFinished(() => {
    vi.restoreAllMocks();
    vi.useRealTimers();
  });
  await bank.fence.claim(token(1));
  expect(bank.pool.waitingCount).toBe(1);
  await vi.advanceTimersByTimeAsync(59_900);
  return { ...bank, only };
}

test("a write is not failed by the timeout of an earlier caller's request for a connection", async () => {
  const { fence, only } = await poolWithLeftoverRequest();
  const write = fence.fencedUpdate(token(1), DEPOSIT).catch((error) => error);
  await vi.advanceTimersByTimeAsync(200);
  only.release();
  expect(await write).toEqual({ rows: [], rowCount: 1 });
});

test("the pool's timeout still ends the wait of a write that took over an earlier request", async () => {
  const { fence, only } = await poolWithLeftoverRequest();
  let error;
  failure(fence.fencedUpdate(token(1), DEPOSIT)).then((failed) => (error = failed));
  await vi.advanceTimersByTimeAsync(59_999);
  const early = error;
  await vi.advanceTimersByTimeAsync(200);
  only.release();
  expect([early, error]).toMatchObject([undefined, { code: 'FENCE_UNAVAILABLE' }]);
});
