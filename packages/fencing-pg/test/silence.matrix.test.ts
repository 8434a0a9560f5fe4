// Each of these waits several seconds for the watchdog, so they run together.
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { beforeAll } from 'vitest';
import { startPgBouncer, startPostgres, startProxy, stopAll, until } from '../../../test/servers/index.ts';
import { addAccounts } from '../../../test/support/accounts.ts';
import { DEPOSIT, token } from '../../../test/support/bank.ts';
import { failure } from '../../../test/support/failure.ts';
import { test } from '../../../test/support/stage.ts';
import { createFence } from '../src/index.ts';

/** Longer than it takes to give up on a dead connection, twice over. */
const LONG_S = 9;
let postgres;
let bouncer;

beforeAll(async () => {
  postgres = await startPostgres();
  bouncer = await startPgBouncer(postgres);
  return () => stopAll([bouncer, postgres]);
});

async function openBank(stage, { pooled = false, role = '', ...poolConfig } = {}) {
  const openPool = (connectionString, options?) => {
    const pool = new pg.Pool({ connectionString, ...options });
    stage.atEnd(() => pool.end());
    return pool;
  };
  const url = await postgres.createDatabase();
  const admin = openPool(url);
  await addAccounts(admin, { 1: 0 });
  await createFence({ pool: admin }).install();
  await createFence({ pool: admin }).claim(token(1));
  const route = new URL(pooled ? bouncer.through(url) : url);
  if (role) {
    route.searchParams.set('options', `-c role=${role}`);
    await admin.query(`create role ${role}`);
    await admin.query(`grant all on accounts to ${role}`);
    await createFence({ pool: admin }).install({ grantTo: role });
  }
  const proxy = await startProxy(route.href);
  const pool = openPool(proxy.url, { idleTimeoutMillis: 0, ...poolConfig });
  // It stops first, so that the pool has no silent connection to wait for.
  stage.atEnd(() => proxy.stop());
  const fence = createFence({ pool });
  await fence.installedVersion();
  const balance = async () => (await admin.query('select balance from accounts')).rows[0].balance;
  return { url, admin, proxy, pool, fence, balance };
}

for (const [how, route] of Object.entries({ directly: {}, 'through PgBouncer': { pooled: true } })) {
  test.concurrent(`calls on silent connections fail, and the next ones work (${how})`, async ({
    stage,
    expect,
  }) => {
    const { fence, pool, proxy, balance } = await openBank(stage, route);
    await Promise.all(Array.from({ length: 10 }, () => pool.query('select pg_sleep(0.1)')));
    proxy.silence();
    const calls = [
      fence.fencedUpdate(token(1), DEPOSIT),
      fence.fencedTransaction(token(1), () => {}),
      fence.claim(token(1, 'other'), { timeoutMs: 60_000 }),
      fence.prune({ olderThanMs: 60_000 }),
    ];
    const errors = await Promise.all(calls.map(failure));
    expect(errors.map(({ code }) => code)).toEqual([
      'OUTCOME_UNKNOWN',
      'ROLLED_BACK',
      'FENCE_UNAVAILABLE',
      'FENCE_UNAVAILABLE',
    ]);
    for (const { message } of errors) expect(message).toContain('fell silent');
    // The pool's six other connections are silent too.
    await fence.fencedUpdate(token(1), DEPOSIT);
    expect(await balance()).toBe(1);
  });

  test.concurrent(`an abandoned transaction's rows are freed for the holder's next try (${how})`, async ({
    stage,
    expect,
  }) => {
    const { fence, proxy, balance } = await openBank(stage, route);
    const interrupted = fence.fencedTransaction(token(1), async ({ query }) => {
      await query(DEPOSIT);
      proxy.silence();
      await query(DEPOSIT);
    });
    await expect(interrupted).rejects.toMatchObject({ code: 'ROLLED_BACK' });
    await fence.fencedUpdate(token(1), DEPOSIT);
    expect(await balance()).toBe(1);
  });

  test.concurrent(`long statements, lock waits and pauses are never cut (${how})`, async ({
    stage,
    expect,
  }) => {
    const { fence, balance } = await openBank(stage, route);
    await Promise.all([
      fence.fencedUpdate(token(1), `/* ${'é'.repeat(2000)} */ select pg_sleep(${LONG_S})`),
      fence.fencedUpdate(token(1), { name: 'sleep', text: 'select pg_sleep($1)' }, [LONG_S]),
      fence.fencedTransaction(token(1), async ({ query }) => {
        await query(DEPOSIT);
        await sleep(LONG_S * 1000);
      }),
      sleep(500).then(() => fence.fencedUpdate(token(1), DEPOSIT)),
    ]);
    expect(await balance()).toBe(2);
  });
}

/** Repeats a statement in two overlapping loops until the test ends. */
function keepRunning(stage, run) {
  let isOver = false;
  const loops = [0, 1000].map(async (delayMs) => {
    await sleep(delayMs);
    while (!isOver) await run();
  });
  stage.atEnd(() => {
    isOver = true;
    return Promise.all(loops);
  });
}

test.concurrent("behind a pooler, another client's runs of the same text do not hide a dead connection", async ({
  stage,
  expect,
}) => {
  const { fence, admin, proxy } = await openBank(stage, { pooled: true });
  const text = 'select pg_sleep($1)';
  keepRunning(stage, () => admin.query(text, [2]));
  proxy.silence();
  await expect(fence.fencedUpdate(token(1), text, [0])).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
});

test.concurrent("other transactions' waiting guards do not hide a guard's dead connection", async ({
  stage,
  expect,
}) => {
  const { fence, pool, admin, proxy } = await openBank(stage);
  const [client, migration] = [await pool.connect(), await admin.connect()];
  stage.atEnd(() => [client.release(true), migration.release(true)]);
  await migration.query('begin; lock table fencing.fences');
  await client.query('begin');
  const waitingGuard = "set local lock_timeout = 2000; select fencing.guard('{a}', 1, 'me')";
  keepRunning(stage, () => failure(admin.query(waitingGuard)));
  proxy.silence();
  await expect(fence.guard(token(1), client)).rejects.toMatchObject({ code: 'FENCE_UNAVAILABLE' });
});

test.concurrent("after a failover, a stranger with the dead connection's pid is not ended", async ({
  stage,
  expect,
}) => {
  const { fence, pool, admin, proxy } = await openBank(stage, { max: 1 });
  const stranger = await admin.connect();
  stranger.on('error', () => {});
  stage.atEnd(() => stranger.release(true));
  proxy.silence();
  pool._clients[0].processID = stranger.processID;
  const update = failure(fence.fencedUpdate(token(1), DEPOSIT));
  await sleep(2500);
  await stranger.query('begin');
  expect(await update).toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  await until('the probe to leave', () => proxy.connections === 1);
  expect((await stranger.query('commit')).command).toBe('COMMIT');
});

test.concurrent('the watchdog tells a long statement from a dead connection under a set role', async ({
  stage,
  expect,
}) => {
  const { fence, proxy } = await openBank(stage, { role: 'tenant' });
  expect((await fence.fencedUpdate(token(1), `select pg_sleep(${LONG_S})`)).rowCount).toBe(1);
  proxy.silence();
  await expect(fence.fencedUpdate(token(1), DEPOSIT)).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
});

test.concurrent('the watchdog cuts nothing while Postgres turns further connections away', async ({
  stage,
  expect,
}) => {
  const { url, fence } = await openBank(stage, { max: 1 });
  const other = new pg.Client(postgres.url);
  await other.connect();
  await other.query(`alter database ${new URL(url).pathname.slice(1)} allow_connections false`);
  await other.end();
  expect((await fence.fencedUpdate(token(1), 'select pg_sleep(14)')).rowCount).toBe(1);
});

test.concurrent('the watchdog gives a large request time to arrive', async ({ stage, expect }) => {
  const { fence, pool } = await openBank(stage);
  // The request's bytes are held back, while new connections work.
  pool.once('acquire', ({ connection: { stream } }) => {
    stream.cork();
    setTimeout(() => stream.uncork(), LONG_S * 1000);
  });
  const { rows } = await fence.fencedUpdate(token(1), 'select length($1::bytea)', [Buffer.alloc(2 ** 21)]);
  expect(rows).toEqual([{ length: 2 ** 21 }]);
});

test.concurrent('the watchdog gives up when Postgres cannot be reached at all', async ({ stage, expect }) => {
  const { fence, proxy } = await openBank(stage);
  proxy.stall();
  const onOld = failure(fence.fencedUpdate(token(1), DEPOSIT));
  const onNew = Array.from({ length: 25 }, () => failure(fence.fencedUpdate(token(1), DEPOSIT)));
  expect(await onOld).toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  for (const error of await Promise.all(onNew)) expect(error).toMatchObject({ code: 'FENCE_UNAVAILABLE' });
});

test.concurrent("the watchdog fails a guard on the application's silent client, and its rollback", async ({
  stage,
  expect,
}) => {
  const { fence, pool, proxy } = await openBank(stage);
  const client = await pool.connect();
  stage.atEnd(() => client.release(true));
  await client.query('begin');
  proxy.silence();
  await expect(fence.guard(token(1), client)).rejects.toMatchObject({ code: 'FENCE_UNAVAILABLE' });
  await expect(client.query('rollback')).rejects.toThrow();
});

test.concurrent('the watchdog lets a guard wait for a lock', async ({ stage, expect }) => {
  const { fence, pool, admin } = await openBank(stage);
  const [client, migration] = [await pool.connect(), await admin.connect()];
  stage.atEnd(() => [client.release(true), migration.release(true)]);
  await migration.query('begin; lock table fencing.fences');
  await client.query('begin');
  await Promise.all([fence.guard(token(1), client), migration.query(`select pg_sleep(${LONG_S}); commit`)]);
  expect((await client.query('commit')).command).toBe('COMMIT');
});

test.concurrent('the watchdog lets a guard wait behind a long statement', async ({ stage, expect }) => {
  const { fence, balance } = await openBank(stage);
  await fence.fencedTransaction(token(1), ({ db, query }) =>
    Promise.all([query(`${DEPOSIT} returning pg_sleep(${LONG_S})`), fence.guard(token(1), db)]),
  );
  expect(await balance()).toBe(1);
});

test.concurrent('the watchdog lets a guard wait for its turn behind joined work', async ({
  stage,
  expect,
}) => {
  const { fence, balance } = await openBank(stage);
  const slowDeposit = ({ query }) => sleep(LONG_S * 1000).then(() => query(DEPOSIT));
  await fence.fencedTransaction(token(1), (transaction) =>
    Promise.all([
      fence.fencedTransaction(token(1), { join: true }, slowDeposit),
      fence.guard(token(1), transaction),
      fence.guard(token(1), transaction.db.withSchema('public')),
    ]),
  );
  expect(await balance()).toBe(1);
});

test.concurrent("a guard fails when its fencedTransaction's connection is silent", async ({
  stage,
  expect,
}) => {
  const { fence, proxy } = await openBank(stage);
  const guarded = fence.fencedTransaction(token(1), (transaction) => {
    proxy.silence();
    return fence.guard(token(1), transaction);
  });
  await expect(guarded).rejects.toMatchObject({ code: 'ROLLED_BACK' });
});

test.concurrent('a name never stands for another statement behind a pooler', async ({ stage, expect }) => {
  const { fence } = await openBank(stage, { pooled: true });
  const answers = Array.from({ length: 40 }, async (_, n) => {
    const { rows } = await fence.fencedUpdate(token(1), { name: 'answer', text: `select ${n} as n` });
    return rows[0].n;
  });
  expect(await Promise.all(answers)).toEqual([...answers.keys()]);
});

test.concurrent('a leader whose connections fall silent is writing again within 15 s', async ({
  stage,
  expect,
}) => {
  const { fence, pool, proxy, balance } = await openBank(stage);
  const locker = stage.newLocker(await stage.nodes(1), { fence });
  let isOver = false;
  async function lead(token) {
    while (!isOver) await fence.fencedUpdate(token, DEPOSIT).then(() => sleep(100));
  }
  const campaign = (async () => {
    while (!isOver) await locker.withFenced('leader', { ttlMs: 2000, waitMs: 30_000 }, lead).catch(() => {});
  })();
  await until('a write', balance);
  await Promise.all(Array.from({ length: 10 }, () => pool.query('select pg_sleep(0.1)')));
  proxy.silence();
  const silencedAt = performance.now();
  // One write may have been on its way.
  const written = (await balance()) + 1;
  await until('writes to resume', async () => (await balance()) > written).finally(() => (isOver = true));
  expect(performance.now() - silencedAt).toBeLessThan(15_000);
  await campaign;
});
