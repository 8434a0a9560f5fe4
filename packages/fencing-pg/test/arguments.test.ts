import pg from 'pg';
import { expect, test } from 'vitest';
import { token } from '../../../test/support/bank.ts';
import { failure } from '../../../test/support/failure.ts';
import { createFence, installSql } from '../src/index.ts';

/** Bad input must be refused before any command, so this pool counts attempts and reaches nothing. */
let connections = 0;
const pool = Object.assign(new pg.Pool(), {
  connect: () => Promise.reject(new Error(`use ${++connections}`)),
});
const fence = createFence({ pool });
const good = token(1);
const SECRET_URL = 'postgres://app:hunter2@db.invalid/bank';

async function expectRefusal(name: string, call: () => unknown) {
  const error = await failure((async () => call())());
  expect(error).toMatchObject({ code: 'INVALID_ARGUMENT', message: expect.stringContaining(name) });
  expect(error.message).not.toContain('hunter2');
  expect(connections).toBe(0);
}

test.each([
  ['token', undefined],
  ['token', null],
  ['token', 33],
  ['token', 'account:1'],
  ['awaited', Promise.resolve(good)],
  ['token.keys', { ...good, keys: 'account:1' }],
  ['token.keys', token(1, [])],
  [
    'token.keys',
    token(
      1,
      Array.from({ length: 257 }, (_, n) => `${n}`),
    ),
  ],
  ...['', `${'é'.repeat(512)}x`, 'a\0b', '\ud83d', 7].map((key) => ['token.keys', token(1, ['fine', key])]),
  ...[0, -1, 1.5, Number.NaN, 2 ** 53, '1', 1n].map((value) => ['token.value', { ...good, value }]),
  ...['', undefined, '\0'].map((owner) => ['token.owner', { ...good, owner }]),
])('a malformed token is refused by every method (%s, case %#)', async (name, bad) => {
  await expectRefusal(name, () => fence.claim(bad));
  await expectRefusal(name, () => fence.fencedUpdate(bad, 'select 1'));
  await expectRefusal(name, () => fence.fencedTransaction(bad, () => {}));
  await expectRefusal(name, () => fence.guard(bad, pool));
});

test.each([
  ['options', () => createFence()],
  ['options', () => createFence(SECRET_URL)],
  ['{ pool }', () => createFence(pool)],
  ['pool', () => createFence({ pool: SECRET_URL })],
  ['pool', () => createFence({ pool: 'host=db password=hunter2' })],
  ['pool', () => createFence({ pool: new pg.Client(SECRET_URL) })],
  ['connectionString', () => createFence({})],
  ['connectionString', () => createFence({ connectionString: undefined })],
  ['connectionString', () => createFence({ connectionString: 'app:hunter2@db.invalid/bank' })],
  ['connectionString', () => createFence({ connectionString: 'postgres://app:hunter2@db.invalid:port' })],
  ['not both', () => createFence({ pool, connectionString: SECRET_URL })],
  ['join', () => fence.fencedTransaction(good, { join: 'yes' }, () => {})],
  ['schema', () => createFence({ pool, schema: 's'.repeat(64) })],
  ['shema', () => createFence({ pool, shema: 'x' })],
  ['plugins', () => createFence({ pool, plugins: [{}] })],
  ['graceMs', () => createFence({ pool, graceMs: -1 })],
  ['timeoutMs', () => fence.claim(good, { timeoutMs: Number.NaN })],
  ['timeoutMs', () => fence.claim(good, { timeoutMs: '100' })],
  ['signal', () => fence.claim(good, { signal: new AbortController() })],
  ['sql', () => fence.fencedUpdate(good)],
  ['sql', () => fence.fencedUpdate(good, null)],
  ['sql', () => fence.fencedUpdate(good, ' ')],
  ['sql', () => fence.fencedUpdate(good, 'delete from accounts\0 where id = 1')],
  ['sql', () => fence.fencedUpdate(good, new pg.Query('select 1'))],
  ['params', () => fence.fencedUpdate(good, 'select $1', 5)],
  ['callback', () => fence.fencedUpdate(good, () => {})],
  ['work', () => fence.fencedTransaction(good)],
  ['before work', () => fence.fencedTransaction(good, () => {}, { isolationLevel: 'serializable' })],
  [
    'isolationLevel',
    () => fence.fencedTransaction(good, { isolationLevel: 'serializable; commit' }, () => {}),
  ],
  ['isolation', () => fence.fencedTransaction(good, { isolation: 'serializable' }, () => {})],
  ['transaction', () => fence.guard(good)],
  ['transaction', () => fence.guard(good, {})],
  ['olderThanMs', () => fence.prune()],
  ['olderThanMs', () => fence.prune({ olderThanMs: -1 })],
  ['table', () => fence.protect({ key: ['a'] })],
  ['key', () => fence.protect({ table: 'accounts', key: 'account:' })],
  ['key', () => fence.protect({ table: 'accounts', key: [{ name: 'id' }] })],
  ['grantTo', () => installSql({ grantTo: 'public' })],
  ['grantTo', () => fence.install({ grantTo: [''] })],
])('a bad argument is named (%s, case %#)', expectRefusal);
