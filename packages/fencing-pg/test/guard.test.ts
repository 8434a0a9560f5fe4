import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { expect, onTestFinished, test, vi } from 'vitest';
import { DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';
import { failure } from '../../../test/support/failure.ts';

const postgres = usePostgres();

// The other libraries are in test/libraries.
const libraries = {
  async pg(pool, work) {
    const client = await pool.connect();
    try {
      await client.query('begin');
      await work(client, (text) => client.query(text));
      await client.query('commit');
    } finally {
      client.release(true);
    }
  },
  Kysely: (pool, work) =>
    new Kysely({ dialect: new PostgresDialect({ pool }) })
      .transaction()
      .execute((transaction) => work(transaction, (text) => sql.raw(text).execute(transaction))),
};

test.each(Object.entries(libraries))(
  'a guard in %s holds until a newer holder evicts it',
  async (_, inside) => {
    const { fence, url, balance, fenceOf } = await postgres.openBank({ graceMs: 0 });
    // The fence listens for the errors of its own pool's clients, but has never seen this one.
    const pool = new pg.Pool({ connectionString: url });
    onTestFinished(() => pool.end());
    const deposit = (value, meanwhile = async () => {}) =>
      inside(pool, async (transaction, run) => {
        await fence.guard(token(value, ['a', 'b']), transaction);
        await meanwhile();
        await run(DEPOSIT);
      });
    await fence.claim(token(2, ['a', 'b']));
    await deposit(2);
    await expect(deposit(1)).rejects.toMatchObject({ code: 'STALE_TOKEN', offered: 1, current: 2 });
    const evicted = await failure(deposit(2, () => fence.claim(token(3, 'b'))));
    expect(fence.explain(evicted)).toMatchObject({ code: 'ROLLED_BACK' });
    expect([await balance(), await fenceOf('b')]).toEqual([1, 3]);
  },
);

test('a client is as it was once its guarded transaction has ended', async () => {
  const { fence, hold } = await postgres.openBank();
  const client = await hold(token(1));
  await client.query('commit');
  expect(Object.hasOwn(client, 'query')).toBe(false);
  const error = await failure(client.query('select pg_terminate_backend(pg_backend_pid())'));
  expect(error).toMatchObject({ code: '57P01' });
  expect(fence.explain(error)).toBe(error);
});

test('an object that merely has the methods of a transaction is refused, and nothing is sent', async () => {
  const { fence } = await postgres.openBank();
  for (const method of ['query', 'execute', 'executeQuery', 'unsafe', 'raw', 'exec']) {
    const send = vi.fn();
    const refusal = await failure(fence.guard(token(1), { [method]: send }));
    expect(refusal).toMatchObject({
      code: 'INVALID_ARGUMENT',
      message: expect.stringContaining('a pg client'),
    });
    expect(send).not.toHaveBeenCalled();
  }
});

test('a refused guard is published before it rejects', async () => {
  const { fence, client } = await postgres.openBank();
  const listener = vi.fn();
  subscribe('fenced-redlock:refusal', listener);
  onTestFinished(() => void unsubscribe('fenced-redlock:refusal', listener));
  await fence.claim(token(2));
  const own = await client();
  await own.query('begin');
  const error = await failure(fence.guard(token(1), own));
  expect(listener.mock.calls.map(([message]) => message)).toMatchObject([{ token: token(1), error }]);
});

test('explain gives back whatever is not ours', async () => {
  const { fence } = await postgres.openBank();
  const circular = new Error('circular');
  circular.cause = circular;
  for (const thrown of [undefined, null, 'text', 0, {}, circular, { code: 'ZF001' }]) {
    expect(fence.explain(thrown)).toBe(thrown);
  }
});

test('a client that never ran BEGIN is not in a transaction', async () => {
  const { fence, client } = await postgres.openBank();
  await fence.claim(token(1));
  await expect(fence.guard(token(1), await client())).rejects.toMatchObject({ code: 'NOT_IN_TRANSACTION' });
});

test('a fencedTransaction can be guarded by a second token', async () => {
  const { fence, balance } = await postgres.openBank();
  await Promise.all([fence.claim(token(1)), fence.claim(token(5, 'second'))]);
  const deposit = (value, pick) =>
    fence.fencedTransaction(token(1), async (transaction) => {
      await transaction.query(DEPOSIT);
      await fence.guard(token(value, 'second'), pick(transaction));
    });
  for (const pick of [(whole) => whole, ({ db }) => db]) {
    await deposit(5, pick);
    await expect(deposit(4, pick)).rejects.toMatchObject({ code: 'STALE_TOKEN' });
  }
  expect(await balance()).toBe(2);
});

test('the SQL functions raise their documented SQLSTATEs', async () => {
  const { rows, hold } = await postgres.openBank();
  const codeOf = async (sql: string) => (await failure(rows(sql))).code;
  await rows("select fencing.claim('{a,b,a}', 5, 'me')");
  await rows("select fencing.claim('{a,b}', 5, 'me'), fencing.guard('{b,a}', 5, 'me')");
  await hold(token(5, 'a', 'me'));
  expect(await codeOf("select fencing.claim('{a}', 4, 'me')")).toBe('ZF001');
  expect(await codeOf("select fencing.guard('{a}', 4, 'me')")).toBe('ZF001');
  expect(await codeOf("select fencing.guard('{a}', 6, 'me')")).toBe('ZF002');
  expect(await codeOf("select fencing.claim('{a}', 6, 'me', now() + interval '50 ms')")).toBe('ZF003');
  expect(
    await codeOf("set transaction isolation level serializable; select fencing.claim('{c}', 1, 'me')"),
  ).toBe('25000');
  for (const bad of [
    "'{}', 5, 'me'",
    "null, 5, 'me'",
    "'{NULL}', 5, 'me'",
    "'{a}', null, 'me'",
    "'{a}', 5, null",
  ]) {
    expect([
      await codeOf(`select fencing.guard(${bad})`),
      await codeOf(`select fencing.claim(${bad})`),
    ]).toEqual(['22023', '22023']);
  }
});
