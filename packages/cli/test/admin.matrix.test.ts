import { createFence } from '@fenced-redlock/fencing-pg';
import { expect, test } from 'vitest';
import { addDocumentedUser } from '../../../test/deployments/acl-rules.ts';
import { lockerOn, onAll, untilOnAll, untilWaiters, useNodes } from '../../../test/support/lockers.ts';
import { cli, on, usePostgres } from './rig.ts';

const nodes = useNodes(3);
const newDatabase = usePostgres();

const hold = (key, options?) => lockerOn(nodes, options).acquireFenced(key, { ttlMs: 120_000 });
const json = async (...args) => JSON.parse((await cli([...args, '--json'], on(nodes))).stdout);

test('status shows a key and what each node says', async () => {
  const { value, owner } = await hold('account:42');
  await nodes[2].kill();
  const { code, stdout } = await cli(['status', 'account:42'], on(nodes));
  expect(code).toBe(0);
  expect(stdout.split('\n')[1].split(/ +/)).toEqual([
    'account:42',
    'held',
    '0',
    expect.stringMatching(/^[\d.]+s$/),
    `${value}`,
    owner,
    expect.stringMatching(/^\d{4}-.*Z$/),
  ]);
  expect(stdout).toMatch(new RegExp(`:${nodes[2].port} +unknown`));
});

test('status shows since when a key is held, and who waits', async () => {
  const before = Date.now();
  await hold('key');
  lockerOn(nodes, { label: 'web-3' })
    .acquireFenced('key', { mode: 'shared', waitMs: Infinity })
    .catch(() => {});
  await untilWaiters(lockerOn(nodes), 'key', 1);
  const { stdout } = await cli(['status', 'key'], on(nodes));
  const since = Date.parse(/\d{4}-\d\d-\d\dT\S+Z/.exec(stdout)[0]);
  expect(since).toBeGreaterThan(before - 1000);
  expect(since).toBeLessThanOrEqual(Date.now());
  expect(stdout).toMatch(/WAITING .*\nweb-3 +shared +1 +\S+Z\n/);
});

test('status lists the held keys under the prefix, and nothing else', async () => {
  const prefix = '[a]*:';
  const keys = Array.from({ length: 1500 }, (_, i) => `key-${i}`).sort();
  const locker = lockerOn(nodes, { prefix, timeoutMs: 15_000 });
  const tokens = await Promise.all(keys.map((key) => locker.acquireFenced(key, { ttlMs: 120_000 })));
  await hold('other', { prefix: 'abcd:' });
  await onAll(nodes, 'SET', `${prefix}data`, 'no TTL');
  await nodes[0].call('SET', `${prefix}leftover`, 'on a minority', 'EX', 120);
  // As when their counters have been trimmed.
  await onAll(nodes, 'DEL', `${prefix}\0counters`);
  const listed = await json('status', '--prefix', prefix);
  expect(listed.map(({ key, token }) => [key, token])).toEqual(
    tokens.map(({ keys, value }) => [keys[0], value]),
  );
  expect(await cli(['status'], on(nodes))).toMatchObject({ code: 0, stdout: 'No key is held.\n' });
});

test('status takes a pattern, and after -- a key that has a star', async () => {
  for (const key of ['job:*', 'job:1', 'other']) await hold(key);
  expect((await json('status', 'job:*')).map(({ key }) => key)).toEqual(['job:*', 'job:1']);
  expect((await cli(['status', 'x*'], on(nodes))).stdout).toBe('No held key matches x*.\n');
  const { stdout } = await cli(['status', '--json', '--', 'job:*'], on(nodes));
  expect(JSON.parse(stdout)).toMatchObject({ key: 'job:*', state: 'held' });
});

test('the documented user can list keys once it may scan, in any database once it may select', async () => {
  const url = `${await addDocumentedUser(nodes[0], '+scan', '+select')}/2`;
  await lockerOn([url]).acquireFenced('in-2', { ttlMs: 120_000 });
  expect(await json('status', '--nodes', url)).toMatchObject([{ key: 'in-2' }]);
  expect(await json('status', '--nodes', nodes[0].url)).toEqual([]);
});

test('with a majority silent, status gives 69 and never says free', async () => {
  await Promise.all([nodes[0].freeze(), nodes[1].freeze()]);
  const status = (...args) => cli(['status', ...args, '--timeout', '500ms'], on(nodes));
  expect(await status('key')).toMatchObject({ code: 69, stdout: expect.stringMatching(/key +unknown/) });
  expect(await status()).toMatchObject({ code: 69, stdout: '' });
});

test('keys and labels print as inert text', async () => {
  const key = '-a\x1b[2J\n\x9b\u202eключ';
  const label = '\x1b]0;title\x07';
  await hold(key, { label });
  for (const args of [['status'], ['status', '--json'], ['release', '--', key]]) {
    const { stdout } = await cli(args, on(nodes));
    expect(stdout).toContain('\\u009b\\u202eключ');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{C}/u);
    if (args.includes('--json')) expect(JSON.parse(stdout)).toMatchObject([{ key, label }]);
  }
});

test('release breaks a lock, but with --owner only that owner’s', async () => {
  const token = await hold('key');
  expect(await cli(['release', 'key', '--owner', 'another'], on(nodes))).toEqual({
    code: 1,
    stdout: 'Nothing was released: "key" was not held by that owner.\n',
    stderr: `fenced-redlock: It is held by ${token.owner}\n`,
  });
  await token.extend();
  expect(await cli(['release', 'key', '--owner', token.owner], on(nodes))).toEqual({
    code: 0,
    stdout: 'Released key.\n',
    stderr: expect.stringContaining('Without --postgres'),
  });
  await untilOnAll(nodes, 0, 'EXISTS', 'lock:key');
  expect(await json('release', 'key')).toEqual({ key: 'key', released: false, fenced: false });
});

test('release of a key that is not held fails, and points to the likely key', async () => {
  const { url } = await newDatabase();
  const token = await hold('stuck');
  await hold('account:42');
  const release = (key) => cli(['release', key, '--postgres', url], on(nodes));
  expect(await release('lock:stuck')).toEqual({
    code: 1,
    stdout: 'Nothing was released: "lock:stuck" was not held.\n',
    stderr: expect.stringContaining(
      'Did you mean "stuck", which is held? A KEY is written without the prefix',
    ),
  });
  expect(await release('acount:42')).toMatchObject({
    code: 1,
    stderr: 'fenced-redlock: Did you mean "account:42"?\n',
  });
  expect(await release('unlike-any')).toMatchObject({ code: 1, stderr: '' });
  expect((await cli(['status', 'lock:stuck'], on(nodes))).stderr).toContain('Did you mean "stuck"');
  await token.extend();
});

test('release fences the holder off in every database, and prune visits every one', async () => {
  const databases = [await newDatabase(), await newDatabase()];
  const [a, b] = databases.map(({ url }) => url);
  for (const [args, env] of [
    [['--postgres', a, '--postgres', b], {}],
    [[], { FENCED_REDLOCK_POSTGRES: `${a}, ${b}` }],
  ] as const) {
    const token = await hold('key', { fence: databases.map(({ fence }) => fence) });
    expect(await cli(['release', 'key', ...args], { ...on(nodes), ...env })).toMatchObject({ code: 0 });
    for (const { fence } of databases) {
      await expect(fence.fencedUpdate(token, 'select')).rejects.toMatchObject({ code: 'STALE_TOKEN' });
    }
  }
  expect(await json('prune', '--postgres', a, '--postgres', b, '--older-than', '1ms')).toEqual({ pruned: 2 });

  const bare = await newDatabase({ install: false });
  expect(await cli(['release', 'key', '--postgres', bare.url, '--postgres', b], on(nodes))).toMatchObject({
    code: 78,
    stderr: expect.stringContaining('postgres 1: The fence is not installed'),
  });
});

test('sql prints a script that installs the fence, and prune deletes idle fences', async () => {
  const { url, pool } = await newDatabase({ install: false });
  await pool.query('create role app; create role worker');
  await pool.query(
    (await cli(['sql', '--schema', 'my fence', '--grant-to', 'app', '--grant-to', 'worker'])).stdout,
  );
  const granted =
    "select bool_and(has_schema_privilege(r, 'my fence', 'usage')) from unnest('{app,worker}'::name[]) r";
  expect((await pool.query(granted)).rows).toEqual([{ bool_and: true }]);

  const fence = createFence({ pool, schema: 'my fence' });
  await (await hold('idle', { fence })).release();
  const prune = (age) => json('prune', '--postgres', url, '--schema', 'my fence', '--older-than', age);
  expect(await prune('1h')).toEqual({ pruned: 0 });
  const dryRun = await cli([
    'prune',
    '--postgres',
    url,
    '--schema',
    'my fence',
    '--older-than',
    '1ms',
    '--dry-run',
  ]);
  expect(dryRun.stdout).toBe('Would prune 1 fence, idle for 1ms or more.\n');
  expect(await prune('1ms')).toEqual({ pruned: 1 });
});

test('a semicolon between two databases loses neither fence', async () => {
  const [a, b] = [await newDatabase(), await newDatabase()];
  const env = { ...on(nodes), FENCED_REDLOCK_POSTGRES: `${a.url}?application_name=x;${b.url}` };
  const { stdout } = await cli(['run', 'job', '--', 'printenv', 'FENCED_REDLOCK_TOKEN'], env);
  for (const { fence } of [a, b]) await fence.fencedUpdate(JSON.parse(stdout), 'select');
});
