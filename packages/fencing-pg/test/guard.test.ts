import { drizzle } from 'drizzle-orm/node-postgres';
import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';
import { failure } from '../../../test/support/failure.ts';

const postgres = usePostgres();
const kysely = (pool) => new Kysely({ dialect: new PostgresDialect({ pool }) });

/** Each library's handle outside a transaction, and its way to run work inside one. */
const libraries = {
  pg: {
    outside: (pool) => pool,
    async inside(pool, work) {
      const client = await pool.connect();
      try {
        await client.query('begin');
        await work(client, (text) => client.query(text));
        await client.query('commit');
      } finally {
        client.release(true);
      }
    },
  },
  Kysely: {
    outside: kysely,
    inside: (pool, work) =>
      kysely(pool)
        .transaction()
        .execute((transaction) => work(transaction, (text) => sql.raw(text).execute(transaction))),
  },
  Drizzle: {
    outside: (pool) => drizzle({ client: pool }),
    inside: (pool, work) =>
      drizzle({ client: pool }).transaction((transaction) =>
        work(transaction, (text) => transaction.execute(text)),
      ),
  },
};

describe.each(Object.entries(libraries))('with %s', (name, { outside, inside }) => {
  test('the current token commits and an older one is stale', async () => {
    const { fence, pool, balance } = await postgres.openBank();
    await fence.claim(token(2, ['a', 'b']));
    const deposit = (value) =>
      inside(pool, async (transaction, run) => {
        await fence.guard(token(value, ['a', 'b']), transaction);
        await run(DEPOSIT);
      });
    await deposit(2);
    await expect(deposit(1)).rejects.toMatchObject({ code: 'STALE_TOKEN', offered: 1, current: 2 });
    expect(await balance()).toBe(1);
  });

  test('there must be a transaction', async () => {
    const { fence, pool } = await postgres.openBank();
    await fence.claim(token(1));
    await expect(fence.guard(token(1), outside(pool))).rejects.toMatchObject({ code: 'NOT_IN_TRANSACTION' });
  });

  test('the guard holds until the end, and being evicted is an error, not a crash', async () => {
    const bank = await postgres.openBank({ graceMs: 0 });
    // A Kysely transaction hides its client, so only the fence's own pool is covered.
    const pool = name === 'Kysely' ? bank.pool : new pg.Pool({ connectionString: bank.url });
    if (pool !== bank.pool) onTestFinished(() => pool.end());
    await bank.fence.claim(token(1));
    const evicted = inside(pool, async (transaction, run) => {
      await bank.fence.guard(token(1), transaction);
      await run(DEPOSIT);
      await bank.fence.claim(token(2));
    });
    await expect(evicted).rejects.toThrow();
    expect([await bank.balance(), await bank.fenceOf()]).toEqual([0, 2]);
  });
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
  for (const pick of [(whole) => whole, ({ db }) => db, ({ query }) => ({ query })]) {
    await deposit(5, pick);
    await expect(deposit(4, pick)).rejects.toMatchObject({ code: 'STALE_TOKEN' });
  }
  expect(await balance()).toBe(3);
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
