import { CamelCasePlugin, Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { expect, test } from 'vitest';
import { startProxy, until } from '../../../test/servers/index.ts';
import { connect, DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';
import { failure } from '../../../test/support/failure.ts';
import { StaleTokenError } from '../src/index.ts';

const postgres = usePostgres();

async function claimedBank(options?) {
  const bank = await postgres.openBank(options);
  await bank.fence.claim(token(33));
  return bank;
}

test('the current token writes, as an object or as JSON text, through a destructured method', async () => {
  const { fence, balance } = await claimedBank();
  const { fencedUpdate } = fence;
  expect(await fencedUpdate(token(33), DEPOSIT)).toEqual({ rows: [], rowCount: 1 });
  expect(
    await fencedUpdate(JSON.stringify(token(33)), `${DEPOSIT} returning balance + $1 as n`, [5]),
  ).toEqual({
    rows: [{ n: 7 }],
    rowCount: 1,
  });
  expect(await balance()).toBe(2);
});

test('an older token is refused, though the newer holder has written nothing', async () => {
  const { fence, balance } = await claimedBank();
  await fence.claim(token(34));
  const error = await failure(fence.fencedUpdate(token(33), DEPOSIT));
  expect(error).toBeInstanceOf(StaleTokenError);
  expect(error).toMatchObject({ code: 'STALE_TOKEN', key: 'account:1', offered: 33, current: 34 });
  expect(await balance()).toBe(0);
});

test('unclaimed tokens and an equal token of another owner are refused, and claim nothing', async () => {
  const { fence, balance, fenceOf } = await claimedBank();
  for (const unclaimed of [token(34), token(33, 'account:2'), token(33, ['account:1', 'account:2'])]) {
    await expect(fence.fencedUpdate(unclaimed, DEPOSIT)).rejects.toMatchObject({
      code: 'UNCLAIMED_TOKEN',
      message: expect.stringContaining('Pass `fence` to createLocker'),
    });
  }
  await expect(fence.fencedUpdate(token(33, 'account:1', 'other'), DEPOSIT)).rejects.toMatchObject({
    code: 'STALE_TOKEN',
    current: 33,
  });
  expect([await balance(), await fenceOf(), await fenceOf('account:2')]).toEqual([0, 33, undefined]);
});

test('a token of several keys is stale once any of them has moved', async () => {
  const { fence, balance } = await postgres.openBank();
  const both = token(1, ['b', 'a', 'b']);
  await fence.claim(both);
  await fence.fencedUpdate(both, DEPOSIT);
  await fence.claim(token(2, 'b'));
  await expect(fence.fencedUpdate(both, DEPOSIT)).rejects.toMatchObject({ code: 'STALE_TOKEN', key: 'b' });
  expect(await balance()).toBe(1);
});

test('every key stays text, and the largest token stays exact', async () => {
  const { fence, rows, client } = await postgres.openBank();
  const keys = [
    "'; drop table accounts; --",
    '"',
    '\\',
    '{a,b}',
    ' ',
    'NULL',
    '\n',
    '💸',
    'é'.repeat(512),
    '$1',
  ];
  const odd = token(Number.MAX_SAFE_INTEGER, keys, 'o\'\\"');
  await fence.claim(odd);
  expect((await fence.fencedUpdate(odd, DEPOSIT)).rowCount).toBe(1);
  const own = await client();
  await own.query('begin; set local standard_conforming_strings = off');
  await fence.guard(odd, own);
  expect((await rows('select key from fencing.fences')).map((row) => row.key).sort()).toEqual(
    keys.toSorted(),
  );
  for (const key of keys) {
    await expect(fence.fencedUpdate(token(Number.MAX_SAFE_INTEGER - 1, key), DEPOSIT)).rejects.toMatchObject({
      key,
      current: Number.MAX_SAFE_INTEGER,
    });
  }
});

test('the statement takes one round trip', async () => {
  const { url, balance } = await claimedBank();
  await using proxy = await startProxy(url);
  const { fence, pool } = connect(proxy.url);
  await pool.query('select');
  for (const [count, statement] of [DEPOSIT, `do $$ begin ${DEPOSIT}; end $$`].entries()) {
    proxy.stall('replies');
    const update = fence.fencedUpdate(token(33), statement);
    await until('the deposit', async () => (await balance()) === count + 1);
    proxy.resume();
    await update;
  }
});

test('a statement that waited in its guard sees what was committed meanwhile', async () => {
  const { fence, client, untilWaiting } = await claimedBank();
  const other = await client();
  await other.query(`begin; select pg_advisory_xact_lock(fencing.fence_lock('account:1')); ${DEPOSIT}`);
  const read = fence.fencedUpdate(token(33), 'select balance from accounts where id = 1');
  await untilWaiting();
  await other.query('commit');
  expect((await read).rows).toEqual([{ balance: 1 }]);
});

test('no statement can shed the guard', async () => {
  const { fence, rows, balance } = await claimedBank();
  await rows(`create procedure shed() language plpgsql as $$ begin commit; ${DEPOSIT}; end $$`);
  const attempts = {
    'call shed()': '2D000',
    '/* select */ call shed()': '2D000',
    [`do $$ begin commit; ${DEPOSIT}; end $$`]: '2D000',
    [`select 1; commit; ${DEPOSIT}`]: '42601',
    [`commit; ${DEPOSIT}`]: 'INVALID_ARGUMENT',
    begin: 'INVALID_ARGUMENT',
  };
  for (const [statement, code] of Object.entries(attempts)) {
    await expect(fence.fencedUpdate(token(33), statement), statement).rejects.toMatchObject({ code });
  }
  expect(await balance()).toBe(0);
});

test('a pipelining pool does not write after a failed guard', async () => {
  const { fence, balance } = await claimedBank({ poolConfig: { pipeline: true, max: 1 } });
  await expect(fence.fencedUpdate(token(32), DEPOSIT)).rejects.toMatchObject({ code: 'STALE_TOKEN' });
  await fence.fencedUpdate(token(33), DEPOSIT);
  expect(await balance()).toBe(1);
});

test("parameters and results are those of pool.query, with the application's parsers", async () => {
  const getTypeParser = (oid, format) =>
    ({ 20: BigInt, 25: (text) => `<${text}>` })[oid] ?? pg.types.getTypeParser(oid, format);
  const { fence, pool } = await claimedBank({ poolConfig: { types: { getTypeParser } } });
  const text =
    'select $1::timestamptz a, $2::bytea b, $3::int[] c, $4::jsonb d, $5::int8 e, $6::text f, $7::int g';
  const params = [new Date(1e12), Buffer.of(0, 255), [[1, null]], { a: ['"'] }, 2n ** 62n, 'x', undefined];
  const { rows } = await fence.fencedUpdate(token(33), text, params);
  expect(rows).toEqual((await pool.query(text, params)).rows);
  expect(rows[0]).toMatchObject({ e: 2n ** 62n, f: '<x>' });
  await expect(fence.claim(token(1))).rejects.toMatchObject({ current: 33 });
  expect([await fence.installedVersion(), await fence.prune({ olderThanMs: 0 })]).toEqual([2, 1]);
});

test("the user's own errors come through unchanged, and leave the connection clean", async () => {
  const { fence, pool, rows, balance } = await claimedBank({ poolConfig: { max: 1 } });
  await rows('create table later (id int references accounts deferrable initially deferred)');
  const mistakes = [
    ['update accounts set balance = -1'],
    ['/* not plain */ update accounts set balance = -1'],
    ['select nowhere.nothing()'],
    ['select $1::int, $2::int', [1]],
    ['insert into later values (9)'],
  ];
  for (const [text, params] of mistakes) {
    const { code, message } = await failure(rows(text, params));
    const error = await failure(fence.fencedUpdate(token(33), text, params));
    expect(error).toBeInstanceOf(pg.DatabaseError);
    expect(error).toMatchObject({ code, message });
    expect(pool.totalCount).toBe(1);
  }
  const circular = {};
  Object.assign(circular, { circular });
  await expect(fence.fencedUpdate(token(33), 'select $1::json', [circular])).rejects.toThrow(/circular/);
  await fence.fencedUpdate(token(33), DEPOSIT);
  expect(await balance()).toBe(1);
});

test('Kysely queries and sql templates are guarded and give their rows', async () => {
  const { fence } = await claimedBank();
  const set = (db) => db.updateTable('accounts').set({ balance: 5 });
  expect(await fence.fencedUpdate(token(33), set)).toEqual({ rows: [], rowCount: 2 });
  expect(await fence.fencedUpdate(token(33), (db) => set(db).where('id', '=', 2).returningAll())).toEqual({
    rows: [{ id: 2, balance: 5 }],
    rowCount: 1,
  });
  expect((await fence.fencedUpdate(token(33), () => sql`select ${7}::int as n`)).rows).toEqual([{ n: 7 }]);
  await expect(fence.fencedUpdate(token(32), set)).rejects.toMatchObject({ code: 'STALE_TOKEN' });
});

test("the fence's plugins and a query's own transform the result", async () => {
  const { fence, admin } = await claimedBank({ plugins: [new CamelCasePlugin()] });
  const select = (db) => db.selectFrom('accounts').select('balance as newBalance').limit(1);
  const results = [
    await fence.fencedUpdate(token(33), select),
    await fence.fencedUpdate(token(33), () => sql`select 0 as new_balance`),
    await admin.fence.fencedUpdate(token(33), (db) => select(db).withPlugin(new CamelCasePlugin())),
  ];
  for (const { rows } of results) expect(rows).toEqual([{ newBalance: 0 }]);
});

test('a query from another Kysely is guarded, and runs once', async () => {
  const { fence, pool, balance } = await claimedBank();
  const outer = new Kysely({ dialect: new PostgresDialect({ pool }) });
  const deposit = () => outer.updateTable('accounts').set({ balance: sql`balance + 1` }).returning('balance');
  await expect(fence.fencedUpdate(token(32), deposit)).rejects.toMatchObject({ code: 'STALE_TOKEN' });
  expect((await fence.fencedUpdate(token(33), deposit)).rows).toEqual([{ balance: 1 }, { balance: 1 }]);
  expect(await balance()).toBe(1);
});

test('a callback that executes its query is told not to, and writes nothing', async () => {
  const { fence, balance } = await claimedBank();
  const execute = (db) => db.updateTable('accounts').set({ balance: 5 }).execute();
  await expect(fence.fencedUpdate(token(33), execute)).rejects.toThrow(/without async or execute/);
  expect(await balance()).toBe(0);
});

test('a named statement still works after its first use was refused or failed', async () => {
  const { fence, pool, rows } = await claimedBank({ poolConfig: { max: 1 } });
  const named = { name: 'note', text: 'insert into notes values (1)' };
  await expect(fence.fencedUpdate(token(32), named)).rejects.toMatchObject({ code: 'STALE_TOKEN' });
  await expect(fence.fencedUpdate(token(33), named)).rejects.toMatchObject({ code: '42P01' });
  await rows('create table notes (n int)');
  expect((await fence.fencedUpdate(token(33), named)).rowCount).toBe(1);
  expect((await pool.query(named)).rowCount).toBe(1);
});

test("a statement's name is prepared once on a direct connection, and shared with pool.query", async () => {
  const { url, balance } = await claimedBank();
  const direct = Object.assign(new URL(url), { port: postgres.server.port }).href;
  const { fence, pool } = connect(direct, { poolConfig: { max: 1 } });
  const named = { name: 'add', text: 'update accounts set balance = balance + $1 where id = 1' };
  // It is parsed, and fails only as it runs.
  await expect(fence.fencedUpdate(token(33), named, [-1])).rejects.toMatchObject({ code: '23514' });
  await fence.fencedUpdate(token(33), named, [1]);
  await expect(fence.fencedUpdate(token(32), named, [1])).rejects.toMatchObject({ code: 'STALE_TOKEN' });
  await fence.fencedUpdate(token(33), named, [1]);
  await pool.query(named, [1]);
  const prepared = 'select name, (generic_plans + custom_plans)::int as runs from pg_prepared_statements';
  expect((await pool.query(prepared)).rows).toEqual([{ name: 'add', runs: 4 }]);
  await expect(fence.fencedUpdate(token(33), { name: 'add', text: DEPOSIT })).rejects.toThrow(
    'must be unique',
  );
  expect(await balance()).toBe(3);
});

test('a query object may have getters, as those of template tags do, and its own timeout', async () => {
  const { fence } = await claimedBank();
  class Tagged {
    values = [7];
    get text() {
      return 'select $1::int as n';
    }
  }
  expect((await fence.fencedUpdate(token(33), new Tagged())).rows).toEqual([{ n: 7 }]);
  await expect(
    fence.fencedUpdate(token(33), { text: 'select pg_sleep(3)', query_timeout: 50 }),
  ).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
});

test.each(['ZF001', 'ZF002', 'ZF003'])("a user's function may raise %s with no detail", async (code) => {
  const { fence } = await claimedBank();
  await expect(
    fence.fencedUpdate(token(33), `do $$ begin raise 'mine' using errcode = '${code}'; end $$`),
  ).rejects.toMatchObject({ code, message: 'mine' });
});

test('a parameter is encoded once, and one that cannot be costs no connection', async () => {
  const { fence, pool, balance } = await claimedBank({ poolConfig: { max: 1 } });
  const backend = async () => (await pool.query('select pg_backend_pid() as pid')).rows[0].pid;
  const pid = await backend();
  for (const text of [`${DEPOSIT} returning $1::json`, `/* not plain */ ${DEPOSIT} returning $1::json`]) {
    await expect(fence.fencedUpdate(token(33), text, [{ id: 1n }])).rejects.toThrow(TypeError);
  }
  let count = 0;
  const { rows } = await fence.fencedUpdate(token(33), 'select $1::int as n', [
    { toPostgres: () => ++count },
  ]);
  expect([rows, count, await backend(), await balance()]).toEqual([[{ n: 1 }], 1, pid, 0]);
});
