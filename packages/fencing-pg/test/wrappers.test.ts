import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { describe, expect, test } from 'vitest';
import { connect, DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';

const postgres = usePostgres();

/** A bank whose fence sends every query through `wrap(query, send, client)`, as tracers have it do. */
async function wrappedBank(wrap, poolConfig?) {
  const bank = await postgres.openBank({ poolConfig });
  await bank.admin.fence.claim(token(2));
  bank.pool.on('connect', (client) => {
    const send = client.query.bind(client);
    client.query = (query) => wrap(query, send, client);
  });
  return bank;
}

const copy = (query, send) => send({ ...query, text: `${query.text} /* traced */` });

describe.each([
  ['copies', copy],
  ['copies, on a pipelining pool', copy, { pipeline: true }],
  ['proxies', (query, send) => send(new Proxy(query, {}))],
  ['inherits from', (query, send) => send(Object.create(query))],
  ['re-creates', ({ text, values, callback }, send) => send(new pg.Query(text, values, callback))],
  ['keeps only the text of', ({ text, values }, send) => send(text, values)],
  ['delays', (query, send) => sleep(5).then(() => send(query))],
  ['repeats', (query, send) => [send(query), send({ ...query, callback() {} })][0]],
])('under a wrapper that %s each query', (_, wrap, poolConfig?) => {
  test('only the current token writes, and a throw rolls back', async () => {
    const { fence, balance } = await wrappedBank(wrap, poolConfig);
    const deposit = `${DEPOSIT} and $1 returning balance`;
    await expect(fence.fencedUpdate(token(1), deposit, [true])).rejects.toMatchObject({
      code: 'STALE_TOKEN',
    });
    await expect(fence.fencedUpdate(token(3), DEPOSIT)).rejects.toMatchObject({ code: 'UNCLAIMED_TOKEN' });
    const declined = fence.fencedTransaction(token(2), async ({ query }) => {
      await query(DEPOSIT);
      throw new Error('declined');
    });
    await expect(declined).rejects.toThrow('declined');
    expect(await balance()).toBe(0);

    await fence.claim(token(3));
    await fence.fencedTransaction(token(3), ({ query }) => query(DEPOSIT));
    expect((await fence.fencedUpdate(token(3), deposit, [true])).rows).toEqual([{ balance: 2 }]);
  });
});

test('a wrapper is shown the statement, in a form that Postgres refuses to run', async () => {
  const shown: string[] = [];
  const { fence, rows, balance } = await wrappedBank((query, send) => {
    shown.push(query.text);
    return send(query);
  });
  const statements = [DEPOSIT, `${DEPOSIT};`, `${DEPOSIT} -- a comment`];
  for (const statement of statements) await fence.fencedUpdate(token(2), statement);
  expect(shown).toEqual(statements.map((statement) => expect.stringContaining(statement)));
  for (const text of shown) await expect(rows(text)).rejects.toMatchObject({ code: '42601' });
  expect(await balance()).toBe(3);
});

test("a wrapper's comment reaches Postgres", async () => {
  const { fence } = await wrappedBank(copy);
  const { rows } = await fence.fencedUpdate(token(2), 'select current_query()');
  expect(rows).toEqual([{ current_query: 'select current_query() /* traced */' }]);
});

test("a wrapper's own refusal stands", async () => {
  const { fence, balance } = await wrappedBank(() => Promise.reject(new Error('in maintenance')));
  await expect(fence.fencedUpdate(token(2), DEPOSIT)).rejects.toThrow('in maintenance');
  expect(await balance()).toBe(0);
});

test('a wrapper that ends the transaction between two statements gets no write through', async () => {
  const { fence, balance } = await wrappedBank(async (query, send) => {
    if (query.text.startsWith('update')) await send('commit');
    send(query);
  });
  const transaction = fence.fencedTransaction(token(2), ({ query }) => query(DEPOSIT));
  await expect(transaction).rejects.toMatchObject({ code: 'NOT_IN_TRANSACTION' });
  expect(await balance()).toBe(0);
});

test("a wrapper cannot move a transaction's statement to another connection", async () => {
  let other;
  const bank = await wrappedBank((query, send) =>
    query.text.startsWith('update') ? other.query(query) : send(query),
  );
  other = await connect(bank.url).pool.connect();
  const declined = bank.fence.fencedTransaction(token(2), async ({ query }) => {
    await query(DEPOSIT);
    throw new Error('declined');
  });
  await expect(declined.finally(() => other.release())).rejects.toThrow('declined');
  expect(await bank.balance()).toBe(0);
});
