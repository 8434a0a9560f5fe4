import { expect, test } from 'vitest';
import { asRole, connect, DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';
import { installSql, SCHEMA_VERSION } from '../src/index.ts';

const postgres = usePostgres();

test('without the schema, every call says what to run', async () => {
  const { fence, pool } = connect(await postgres.server.createDatabase());
  const client = await pool.connect();
  await client.query('begin');
  const calls = [
    () => fence.claim(token(1)),
    () => fence.fencedUpdate(token(1), 'select 1'),
    () => fence.fencedTransaction(token(1), () => {}),
    () => fence.guard(token(1), client).finally(() => client.release(true)),
    () => fence.prune({ olderThanMs: 0 }),
    () => fence.protect({ table: 'accounts', key: ['all'] }),
  ];
  for (const call of calls) {
    await expect(call()).rejects.toMatchObject({
      code: 'NOT_INSTALLED',
      message: expect.stringContaining('fence.install()'),
    });
  }
  expect(await fence.installedVersion()).toBeNull();
});

test('racing installs all succeed, and a later one keeps the fences', async () => {
  const url = await postgres.server.createDatabase();
  const fences = Array.from({ length: 8 }, () => connect(url).fence);
  // Each backend now remembers that the schema is missing.
  await Promise.all(fences.map((fence) => fence.installedVersion()));
  await Promise.all(fences.map((fence) => fence.install()));
  const [fence] = fences;
  await fence.claim(token(2));
  await fence.install();
  await expect(fence.claim(token(1))).rejects.toMatchObject({ code: 'STALE_TOKEN' });
  expect(await fence.installedVersion()).toBe(SCHEMA_VERSION);
});

test('a newer schema is refused', async () => {
  const { fence, rows } = await postgres.openBank();
  await rows('create or replace function fencing.fence_version() returns integer return 99');
  await expect(fence.install()).rejects.toMatchObject({ code: 'SCHEMA_TOO_NEW' });
  await expect(rows(installSql())).rejects.toThrow('version 99');
  expect(await fence.installedVersion()).toBe(99);
});

test('a granted role needs only EXECUTE, and any other role gets nothing', async () => {
  const url = await postgres.server.createDatabase();
  const { pool } = connect(url);
  const [owner, app, stranger] = [
    connect(await asRole(url, 'owner')),
    connect(await asRole(url, 'The "App"')),
    connect(await asRole(url, 'stranger')),
  ];
  await pool.query(
    `create schema fencing authorization owner; grant usage on schema fencing to stranger;
     alter default privileges for role owner grant all on tables to public;
     create table accounts as select 1 as id, 0 as balance; grant all on accounts to public`,
  );
  await owner.pool.query(installSql({ grantTo: 'The "App"' }));

  await app.fence.install();
  await app.fence.claim(token(1));
  await pool.query("update fencing.fences set claimed_at = now() - interval '1 hour'");
  await app.fence.fencedUpdate(token(1), DEPOSIT);
  await app.fence.fencedTransaction(token(1), { isolationLevel: 'serializable' }, ({ query }) =>
    query(DEPOSIT),
  );
  expect(await app.fence.prune({ olderThanMs: 0 })).toBe(1);
  await expect(app.pool.query('update fencing.fence_floor set token = 0')).rejects.toMatchObject({
    code: '42501',
  });

  for (const call of [
    () => stranger.fence.claim(token(9)),
    stranger.fence.installedVersion,
    stranger.fence.install,
  ]) {
    await expect(call()).rejects.toMatchObject({
      code: 'NOT_INSTALLED',
      message: expect.stringContaining('grantTo'),
    });
  }
  const { rows } = await pool.query(
    `select proname from pg_proc where pronamespace = 'fencing'::regnamespace and (
       has_function_privilege('stranger', oid, 'execute')
       or prosecdef and ('search_path=pg_catalog, pg_temp' = any (proconfig)) is not true)`,
  );
  expect(rows).toEqual([]);
});

test('a role that may not install is told why, and nothing is left half done', async () => {
  const url = await postgres.server.createDatabase();
  await expect(connect(await asRole(url, 'weak')).fence.install()).rejects.toThrow(
    /permission denied for database/,
  );
  const { fence } = connect(url);
  await expect(fence.install({ grantTo: 'nobody' })).rejects.toThrow('role "nobody" does not exist');
  expect(await fence.installedVersion()).toBeNull();
});

test("installing into a shared schema leaves its other functions' rights alone", async () => {
  const { fence, pool } = connect(await postgres.server.createDatabase(), { schema: 'public' });
  await pool.query('create function mine() returns integer return 1');
  await fence.install();
  await fence.claim(token(1));
  expect(
    (await pool.query("select has_function_privilege('public', 'mine()', 'execute') as kept")).rows,
  ).toEqual([{ kept: true }]);
});

test('after a restore from an older backup, a newer token is told why it is refused', async () => {
  const { fence, rows } = await postgres.openBank();
  await fence.claim(token(1));
  await rows('create table backup as table fencing.fences');
  await fence.claim(token(2));
  await rows('truncate fencing.fences; insert into fencing.fences table backup');
  await expect(fence.fencedUpdate(token(2), DEPOSIT)).rejects.toMatchObject({
    code: 'UNCLAIMED_TOKEN',
    message: expect.stringContaining('restore from an older backup'),
  });
  // The step that the manual gives closes the key to the token that the backup brought back.
  await fence.prune({ olderThanMs: 0 });
  await expect(fence.fencedUpdate(token(1), DEPOSIT)).rejects.toMatchObject({ code: 'STALE_TOKEN' });
});

const pretendToBe = (version: string) =>
  `create or replace function pg_catalog.version() returns text language sql stable return '${version}'`;

test.each([
  ['YugabyteDB', pretendToBe('PostgreSQL 15.12-YB-2025.1.0.0-b0 on x86_64-pc-linux-gnu')],
  ['CockroachDB', pretendToBe('CockroachDB CCL v25.2.0 (x86_64-pc-linux-gnu)')],
  [
    'an unknown engine whose advisory locks do nothing',
    `alter function pg_advisory_xact_lock(bigint) rename to real_lock;
     create function pg_catalog.pg_advisory_xact_lock(bigint) returns void language sql as ''`,
  ],
])('the fence is not installed on %s', async (_, imitate) => {
  const url = await postgres.server.createDatabase();
  const { fence, pool } = connect(url);
  await pool.query(imitate);
  await expect(fence.install()).rejects.toMatchObject({ code: 'UNSUPPORTED_DATABASE' });
  await expect(pool.query(installSql())).rejects.toMatchObject({ code: 'ZF006' });
  expect(await fence.installedVersion()).toBeNull();
});

test('a fence that was restored into another engine takes no claims', async () => {
  const { fence, rows } = await postgres.openBank();
  await rows(pretendToBe('PostgreSQL 11.2-YB-2.20.0.0-b0'));
  await expect(fence.claim(token(1))).rejects.toMatchObject({ code: 'UNSUPPORTED_DATABASE' });
});
