import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { startPostgres, startProxy, until } from '../../../test/servers/index.ts';
import { connect, DEPOSIT, openBank, token, usePostgres } from '../../../test/support/bank.ts';
import { failure } from '../../../test/support/failure.ts';

const postgres = usePostgres();

async function bankBehindProxy(options?) {
  const bank = await postgres.openBank();
  const proxy = await startProxy(bank.url);
  const { fence, pool } = connect(proxy.url, options);
  await fence.claim(token(1));
  return { ...bank, proxy, fence, pool, [Symbol.asyncDispose]: proxy.stop };
}

test('a claim survives a crash although synchronous_commit is off', async () => {
  // With the WAL writer asleep, a commit that does not flush is sure to be lost.
  await using server = await startPostgres({
    settings: { synchronous_commit: 'off', wal_writer_delay: 10_000 },
  });
  const { fence, rows, fenceOf } = await openBank(server.url);
  await fence.claim(token(1));
  await rows('checkpoint');
  await fence.claim(token(2));
  await server.restart();
  expect(await until('Postgres to answer', () => fenceOf())).toBe(2);
});

test('with Postgres down every call fails with the cause, and no password', async () => {
  await using bank = await bankBehindProxy();
  const { fence, pool, proxy } = bank;
  proxy.refuse();
  proxy.cut();
  await until('the pool to notice', () => pool.totalCount === 0);
  const calls = [
    fence.claim(token(2)),
    fence.fencedUpdate(token(1), DEPOSIT),
    fence.fencedTransaction(token(1), () => {}),
    fence.install(),
    fence.installedVersion(),
    fence.prune({ olderThanMs: 0 }),
  ];
  for (const error of await Promise.all(calls.map(failure))) {
    expect(error).toMatchObject({
      code: 'FENCE_UNAVAILABLE',
      message: expect.stringContaining(error.cause.message),
    });
    expect(inspect(error, { depth: 9 })).not.toContain(new URL(proxy.url).password);
  }
  proxy.accept();
  await fence.claim(token(2));
});

test('a claim that gets no connection in time is never sent', async () => {
  const { url, fenceOf } = await postgres.openBank();
  await using proxy = await startProxy(url);
  const { fence } = connect(proxy.url);
  proxy.stall();
  await expect(fence.claim(token(1), { timeoutMs: 20 })).rejects.toMatchObject({ code: 'FENCE_UNAVAILABLE' });
  proxy.resume();
  await fence.claim(token(1, 'later'));
  expect(await fenceOf()).toBeUndefined();
});

test('a claim whose reply came while the event loop was blocked succeeds', async () => {
  const { fence, pool, fenceOf } = await postgres.openBank();
  await fence.claim(token(1));
  const timeoutMs = 1500;
  const blocked = new Int32Array(new SharedArrayBuffer(4));
  // After the claim has been written, and in the phase of the loop that comes just before the timers.
  pool.once('acquire', () => setImmediate(() => Atomics.wait(blocked, 0, 0, timeoutMs + 50)));
  await fence.claim(token(2), { timeoutMs });
  expect(await fenceOf()).toBe(2);
});

test('one silent connection does not hold up later claims', async () => {
  await using bank = await bankBehindProxy();
  const { stream } = bank.pool._clients[0].connection;
  stream.pause();
  const stuck = bank.fence.claim(token(1, 'first'), { timeoutMs: 60_000 });
  await until('the first claim to land', () => bank.fenceOf('first'));
  await bank.fence.claim(token(1, 'second'));
  stream.resume();
  await stuck;
});

test('a write whose reply is lost has an unknown outcome, and is not repeated', async () => {
  await using bank = await bankBehindProxy();
  const { fence, proxy, balance } = bank;
  proxy.stall('replies');
  const update = failure(fence.fencedUpdate(token(1), DEPOSIT));
  await until('the deposit', async () => (await balance()) === 1);
  proxy.cut();
  proxy.resume();
  expect(await update).toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  await fence.claim(token(2));
  expect(await balance()).toBe(1);
});

test('a connection lost at the commit is an unknown outcome, and before it a rollback', async () => {
  await using bank = await bankBehindProxy();
  const { fence, proxy, balance } = bank;
  const before = fence.fencedTransaction(token(1), async ({ query }) => {
    await query(DEPOSIT);
    proxy.cut();
    await query(DEPOSIT);
  });
  await expect(before).rejects.toMatchObject({ code: 'ROLLED_BACK' });

  const at = failure(
    fence.fencedTransaction(token(1), async ({ query }) => {
      await query(DEPOSIT);
      proxy.stall('replies');
    }),
  );
  await until('the deposit', async () => (await balance()) === 1);
  proxy.cut();
  expect(await at).toMatchObject({ code: 'OUTCOME_UNKNOWN' });
});

test("the pool's query_timeout leaves the outcome unknown, and drops the connection", async () => {
  const { url, fence: direct, client } = await postgres.openBank();
  await direct.claim(token(1));
  const { fence, pool } = connect(url, { poolConfig: { query_timeout: 200 } });
  await (await client()).query(`begin; ${DEPOSIT}`);
  await expect(fence.fencedUpdate(token(1), DEPOSIT)).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  expect(pool.totalCount).toBe(0);
});

test('a backend ended during the statement is a rollback, and during the commit an unknown outcome', async () => {
  const { fence, rows, balance } = await postgres.openBank();
  await fence.claim(token(1));
  const die = 'pg_terminate_backend(pg_backend_pid()), pg_sleep(10)';
  await expect(fence.fencedUpdate(token(1), `${DEPOSIT} returning ${die}`)).rejects.toMatchObject({
    code: 'ROLLED_BACK',
  });
  await rows(
    `create function die() returns trigger language plpgsql as $$ begin perform ${die}; end $$;
     create constraint trigger die after update on accounts initially deferred for each row execute function die()`,
  );
  await expect(fence.fencedUpdate(token(1), DEPOSIT)).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  expect(await balance()).toBe(0);
});

test('attempts to connect that hang do not keep claims from an idle connection', async () => {
  const { url } = await postgres.openBank();
  await using silent = await startProxy(url);
  await using proxy = await startProxy(url);
  silent.stall();
  proxy.retarget(silent);
  const { fence, pool } = connect(proxy.url, { poolConfig: { max: 3 } });
  await expect(fence.claim(token(1), { timeoutMs: 400 })).rejects.toMatchObject({
    code: 'FENCE_UNAVAILABLE',
  });
  await until('the hung connection', () => silent.connections === 1);
  proxy.retarget(postgres.server);
  await pool.query('select');
  await fence.claim(token(2));
});

test('a connection to a primary that has become read-only is dropped', async () => {
  const { url, fenceOf } = await postgres.openBank();
  // Never through PgBouncer, whose server connection would outlive ours.
  const direct = new URL(new URL(url).pathname, postgres.server.url).href;
  const { fence, pool } = connect(direct, { poolConfig: { max: 1 } });
  await pool.query('set default_transaction_read_only = on');
  await expect(fence.claim(token(1))).rejects.toThrow('read-only');
  await fence.claim(token(2));
  expect(await fenceOf()).toBe(2);
});

test("a guarded transaction's COMMIT that pg's query_timeout gives up on has an unknown outcome", async () => {
  await using bank = await bankBehindProxy();
  const { fence, pool, proxy, balance } = bank;
  const client = await pool.connect();
  await client.query('begin');
  await fence.guard(token(1), client);
  await client.query(DEPOSIT);
  proxy.stall('replies');
  // pg 8.11 takes no timeout for a single query.
  client.connectionParameters.query_timeout = 50;
  const error = await failure(client.query('commit'));
  await until('the commit', async () => (await balance()) === 1);
  client.release(true);
  expect(fence.explain(error)).toMatchObject({ code: 'OUTCOME_UNKNOWN' });
});
