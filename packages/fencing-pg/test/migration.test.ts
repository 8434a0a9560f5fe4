import pg from 'pg';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { connect, DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';
import { failure } from '../../../test/support/failure.ts';
import { installSql, SCHEMA_VERSION } from '../src/index.ts';
import { createDumpRoles, oldCalls, restoreDump } from './release-0.1.ts';
import { sharer } from './shared-tokens.ts';

const postgres = usePostgres();
beforeAll(() => createDumpRoles(postgres.server));

const PAIR = ['account:2', 'account:3'];
const STALE = { code: 'STALE_TOKEN' };
const SLOT = `insert into slots values ('2027-01-01 10:00+00', 'a')`;
const SLOT_KEY = ["it's, ", { column: 'at' }, '/', { column: 'The "Hall"' }];

async function oldDatabase() {
  const { admin, as } = await restoreDump(postgres.server);
  const app = connect(as('app'), { graceMs: 0 });
  /** An open transaction of the application. */
  async function begin() {
    const client = new pg.Client(as('app')).on('error', () => {});
    onTestFinished(() => client.end());
    await client.connect();
    await client.query('begin');
    return client;
  }
  const isWaiting = async () => (await admin.pool.query('select from pg_locks where not granted')).rowCount;
  const untilWaiting = () => until('a lock wait', isWaiting);
  return { admin, app, as, begin, untilWaiting, keeper: connect(as('keeper')), old: oldCalls(app.pool) };
}

test.each(['keeper', 'admin'])('a database of 0.1 is upgraded whole by %s', async (role) => {
  const database = await oldDatabase();
  const { fence, pool } = database.app;
  await Promise.all(Array.from({ length: 4 }, () => database[role].fence.install()));
  await fence.install();
  expect(await fence.installedVersion()).toBe(SCHEMA_VERSION);

  await fence.fencedUpdate(token(100), DEPOSIT);
  await fence.fencedUpdate(token(200, PAIR), 'update accounts set balance = 5 where id > 1');
  await expect(fence.fencedUpdate(token(99), DEPOSIT)).rejects.toMatchObject(STALE);
  await expect(fence.claim(token(50, 'pruned'))).rejects.toMatchObject({ ...STALE, current: 50 });
  await expect(pool.query(DEPOSIT)).rejects.toMatchObject({ code: 'ZF004' });
  expect(await fence.protectedTables()).toEqual([
    { table: 'public.accounts', key: ['account:', { column: 'id' }], allowShared: false, outdated: false },
    { table: 'public.slots', key: SLOT_KEY, allowShared: false, outdated: false },
  ]);

  // The grants of 0.1 suffice for everything new.
  const frozen = await database.begin();
  await fence.guard(token(100), frozen);
  await Promise.all([fence.claim(sharer(101)), fence.claim(token(201, PAIR)), fence.claim(token(51, 'new'))]);
  await fence.fencedUpdate(sharer(101), 'select');
  expect(await fence.prune({ olderThanMs: 0, dryRun: true })).toBe(await fence.prune({ olderThanMs: 0 }));
});

test('an upgraded fence has the routines, owners and grants of a new one', async () => {
  const { admin } = await oldDatabase();
  await admin.pool.query(installSql());
  const fresh = connect(await postgres.server.createDatabase());
  await fresh.pool.query(
    `begin; create schema fencing authorization keeper; set local role keeper; ${installSql({ grantTo: 'app' })} commit`,
  );
  const catalog = `
    select pg_get_functiondef(oid) as name, proowner::regrole::text, proacl::text from pg_proc
    where pronamespace = 'fencing'::regnamespace
    union all select relname::text, relowner::regrole::text, coalesce(relacl, acldefault('r', relowner))::text
    from pg_class where relnamespace = 'fencing'::regnamespace order by 1`;
  // The fixture has no comment lines.
  const read = async ({ pool }) =>
    (await pool.query(catalog)).rows.map((row) => ({ ...row, name: row.name.replace(/^(--.*)?\n/gm, '') }));
  expect(await read(admin)).toEqual(await read(fresh));
});

test('before the upgrade nothing is written, and every error says what to run', async () => {
  const { app, admin, begin } = await oldDatabase();
  const { fence } = app;
  const calls = [
    () => fence.install(),
    () => fence.claim(token(101)),
    () => fence.claim(sharer(101)),
    () => fence.fencedUpdate(token(100), DEPOSIT),
    () => fence.fencedTransaction(token(200, PAIR), ({ query }) => query(DEPOSIT)),
    async () => fence.guard(token(100), await begin()),
    () => fence.prune({ olderThanMs: 0 }),
    () => fence.protect({ table: 'accounts', key: ['all'] }),
    () => fence.protectedTables(),
  ];
  for (const call of calls) {
    const error = await failure(call());
    expect([error.code, error.message]).toEqual(['NOT_INSTALLED', expect.stringContaining('installSql()')]);
  }
  expect((await failure(fence.install())).message).toContain('only its owner, keeper,');
  expect((await admin.pool.query('select from accounts where balance > 0')).rowCount).toBe(0);
});

test('a transaction of 0.1 does not hold the upgrade up, goes on writing, and keeps new claims out', async () => {
  const { keeper, as, begin, untilWaiting } = await oldDatabase();
  const [writing, idle] = [await begin(), await begin()];
  await oldCalls(writing).guard(token(200, PAIR));
  await writing.query('update accounts set balance = 1 where id = 2');
  await oldCalls(idle).guard(token(100));
  await keeper.fence.install();

  const { fence, pool } = connect(as('app'), { graceMs: Infinity });
  expect((await fence.protectedTables()).map((table) => table.outdated)).toEqual([true, false]);
  await fence.fencedUpdate(token(100), DEPOSIT);
  await expect(pool.query(DEPOSIT)).rejects.toMatchObject({ code: 'ZF004' });
  const seen = fence
    .claim(token(300, PAIR), { timeoutMs: 60_000 })
    .then(() => pool.query('select from accounts where id > 1 and balance = 1'));
  await untilWaiting();
  await writing.query('update accounts set balance = 1 where id = 3; commit');
  expect((await seen).rowCount).toBe(2);

  await keeper.fence.protect({ table: 'accounts', key: ['account:', { column: 'id' }] });
  await idle.query(`${DEPOSIT}; commit`);
});

test("the upgrade keeps a child table's own key, and triggers that always fire", async () => {
  const { keeper, admin } = await oldDatabase();
  await admin.pool.query(
    `create table child () inherits (accounts); alter table child owner to keeper;
     select fencing.protect('child', '["child"]')`,
  );
  const { rows } = await admin.pool.query("select tgname from pg_trigger where tgname like 'fence_insert%'");
  await admin.pool.query(`alter table slots enable always trigger ${rows[0].tgname}`);
  await keeper.fence.install();
  expect((await keeper.fence.protectedTables())[1]).toMatchObject({ table: 'public.child', key: ['child'] });
  await expect(
    admin.pool.query(`set local session_replication_role = replica; ${SLOT}`),
  ).rejects.toMatchObject({
    code: 'ZF004',
  });
});

test.each(['replaced', 'left'])(
  'a timestamptz key of 0.1 is in UTC afterwards, its triggers %s',
  async (how) => {
    const { keeper, app, begin } = await oldDatabase();
    if (how === 'left') await (await begin()).query('lock slots in row exclusive mode');
    await keeper.fence.install();
    const write = async (at: string) => {
      const mine = token(300, `it's, 2027-01-01 ${at}/a`);
      await app.fence.claim(mine);
      await app.fence.fencedTransaction(mine, async ({ query }) => {
        await query("set local timezone = 'Asia/Tokyo'");
        await query(SLOT);
      });
    };
    await expect(write('19:00:00+09')).rejects.toMatchObject({ code: 'UNGUARDED_WRITE' });
    await write('10:00:00+00');
  },
);

test.each([
  ['one key', token(300)],
  ['several keys', token(300, ['account:1', 'other'])],
  ['a sharer', sharer(300)],
])('0.1 and this release shut each other out: %s', async (_, mine) => {
  const { keeper, app, old, begin } = await oldDatabase();
  await keeper.fence.install();
  const oldHolder = await begin();
  await oldCalls(oldHolder).guard(token(100));
  await app.fence.claim(mine);
  await expect(oldHolder.query('commit')).rejects.toThrow();
  await expect(old.guard(token(100))).rejects.toMatchObject({ code: 'ZF001' });

  const newHolder = await begin();
  await app.fence.guard(mine, newHolder);
  for (const value of [299, 301]) {
    expect(await old.tryClaim(token(value))).toMatchObject([{ claim: 0, key: 'account:1', current: 300 }]);
  }
  await expect(old.waitAndClaim(token(301), 200)).rejects.toMatchObject({ code: 'ZF003' });
  await old.evictAndClaim(token(301));
  await expect(newHolder.query('commit')).rejects.toThrow();
  await expect(app.fence.fencedUpdate(mine, 'select')).rejects.toMatchObject(STALE);

  expect(await old.tryClaim(token(302, ['account:1', 'account:2']))).toEqual([]);
  const last = await begin();
  await oldCalls(last).guard(token(302, ['account:1', 'account:2']));
  await last.query(`${DEPOSIT}; commit`);
});

test("a claim of 0.1 that waits across the upgrade cannot pass a new token's guard", async () => {
  const { keeper, app, old, begin, untilWaiting } = await oldDatabase();
  const blocker = await begin();
  await oldCalls(blocker).guard(token(100));
  const claim = failure(old.waitAndClaim(token(900, ['account:1', 'x'])));
  await untilWaiting();
  await keeper.fence.install();
  await app.fence.claim(token(300, ['x', 'y']));
  await app.fence.guard(token(300, ['x', 'y']), await begin());
  await blocker.query('commit');
  // 0.1 answers this by claiming again.
  expect(await claim).toMatchObject({ code: 'ZF003' });
  await app.fence.fencedUpdate(token(300, 'x'), 'select');
});

test("version 1's upsert cannot move the fence of a group or of sharers", async () => {
  const { keeper, app } = await oldDatabase();
  await keeper.fence.install();
  await Promise.all([app.fence.claim(sharer(300)), app.fence.claim(token(300, PAIR))]);
  const upsert = `insert into fencing.fences values ($1, 900, 'old', now())
    on conflict (key) do update set token = excluded.token, owner = excluded.owner`;
  for (const key of ['account:1', 'account:2']) {
    await expect(keeper.pool.query(upsert, [key])).rejects.toMatchObject({ code: '55P03' });
  }
  await keeper.pool.query(upsert, ['any other']);
});

test('traffic of 0.1 runs through racing upgrades without an error or a lost update', async () => {
  const { keeper, admin, app, begin } = await oldDatabase();
  let next = 1000;
  let deposits = 0;
  let stopAt = Infinity;
  async function depositor(keys: string[]) {
    const client = await begin();
    const old = oldCalls(client);
    await client.query('commit');
    while (deposits < stopAt) {
      const mine = token(++next, keys);
      try {
        if ((await old.tryClaim(mine)).length > 0) await old.waitAndClaim(mine);
        const { rows } = await client.query('select balance from accounts where id = 1');
        await client.query('begin');
        await old.guard(mine);
        await client.query('update accounts set balance = $1 where id = 1', [rows[0].balance + 1]);
        await client.query('commit');
        deposits++;
      } catch (error) {
        // Stale, or one of the two that 0.1 answers by claiming again.
        expect(['ZF001', 'ZF003', '55P03'], error.message).toContain(error.code);
        await client.query('rollback');
      }
    }
  }
  async function upgrade() {
    await until('traffic', () => deposits > 10);
    await Promise.all([keeper.fence.install(), admin.fence.install(), admin.pool.query(installSql())]);
    stopAt = deposits + 20;
  }
  await Promise.all([upgrade(), ...[['account:1'], ['account:1', 'a'], ['b', 'account:1']].map(depositor)]);
  expect((await app.pool.query('select balance from accounts where id = 1')).rows).toEqual([
    { balance: deposits },
  ]);
});
