import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';
import { failure } from '../../../test/support/failure.ts';

const postgres = usePostgres();
const current = token(33);

async function claimedBank() {
  const bank = await postgres.openBank({ poolConfig: { max: 1 } });
  await bank.fence.claim(current);
  return {
    ...bank,
    transact: (work) => bank.fence.fencedTransaction(current, work),
    join: (work, options?) => bank.fence.fencedTransaction(current, { join: true, ...options }, work),
  };
}

const deposit = ({ query }) => query(DEPOSIT);
const depositAndDecline = ({ query }) => query(DEPOSIT).then(() => Promise.reject(new Error('declined')));

test('a joined section commits and rolls back with the enclosing one, and alone is a transaction', async () => {
  const { transact, join, balance } = await claimedBank();
  await transact(async () => {
    expect(await join(async (joined) => (await deposit(joined)).rowCount)).toBe(1);
    expect(await balance()).toBe(0);
  });
  await expect(transact((outer) => join(deposit).then(() => depositAndDecline(outer)))).rejects.toThrow(
    'declined',
  );
  expect(await balance()).toBe(1);
  await join(deposit);
  expect(await balance()).toBe(2);
});

test('a failure in a joined section undoes that section alone, at any depth', async () => {
  const { transact, join, balance } = await claimedBank();
  const swallow = ({ query }) => query(DEPOSIT).then(() => query('select 1 / 0').catch(() => {}));
  await transact(async (outer) => {
    await deposit(outer);
    await expect(join(() => join(deposit).then(() => join(depositAndDecline)))).rejects.toThrow('declined');
    await expect(join(swallow)).rejects.toMatchObject({ code: 'ROLLED_BACK', cause: { code: '22012' } });
    await join((middle) => deposit(middle).then(() => failure(join(depositAndDecline))));
  });
  expect(await balance()).toBe(2);
});

test('parallel joins take turns, so every read-then-write counts', async () => {
  const { transact, join, balance } = await claimedBank();
  const increment = async ({ query }) => {
    const { rows } = await query('select balance from accounts where id = 1');
    await query('update accounts set balance = $1 where id = 1', [rows[0].balance + 1]);
  };
  await transact(() => Promise.all(Array.from({ length: 5 }, () => join(increment))));
  expect(await balance()).toBe(5);
});

test("a joined section's rollback takes none of the enclosing work's writes with it", async () => {
  const { transact, join, balance } = await claimedBank();
  await transact(async (outer) => {
    let begin;
    const beside = new Promise((resolve) => (begin = resolve)).then(() => deposit(outer));
    await failure(
      join((joined) =>
        deposit(joined)
          .then(begin)
          .then(() => depositAndDecline(joined)),
      ),
    );
    await beside;
  });
  expect(await balance()).toBe(1);
});

test("a joined section may use the enclosing one's db, and that is undone with it", async () => {
  const { transact, join, balance } = await claimedBank();
  await transact(async ({ db, query }) => {
    await join(() => sql.raw(DEPOSIT).execute(db));
    await failure(join(() => depositAndDecline({ query })));
  });
  expect(await balance()).toBe(1);
});

test('work that returns before its joined section has ended commits nothing', async () => {
  const { transact, join, balance } = await claimedBank();
  let joined;
  const hasty = transact(() => {
    joined = failure(join((section) => deposit(section).then(() => deposit(section))));
  });
  await expect(hasty).rejects.toMatchObject({ code: 'ROLLED_BACK' });
  expect(await joined).toMatchObject({ code: 'NOT_IN_TRANSACTION' });
  expect(await balance()).toBe(0);
});

test('a join is guarded for its own keys, and cannot change the isolation level', async () => {
  const { fence, transact, join, balance } = await claimedBank();
  await transact(async () => {
    const wider = { ...current, keys: ['never claimed'] };
    await expect(fence.fencedTransaction(wider, { join: true }, deposit)).rejects.toMatchObject({
      code: 'UNCLAIMED_TOKEN',
    });
    await expect(join(deposit, { isolationLevel: 'serializable' })).rejects.toThrow("'read committed'");
    await join(deposit, { isolationLevel: 'read committed' });
  });
  expect(await balance()).toBe(1);
});

test('a join into a transaction that has failed does not revive it', async () => {
  const { transact, join, balance } = await claimedBank();
  const failed = transact(() =>
    join(async (middle) => {
      await deposit(middle);
      await failure(middle.query('select 1 / 0'));
      await failure(join(deposit));
    }),
  );
  await expect(failed).rejects.toMatchObject({ code: 'ROLLED_BACK', cause: { code: '22012' } });
  expect(await balance()).toBe(0);
});

const NAMED = { name: 'echo', text: 'select $1::text as echo' };
const UNSENDABLE = [
  ['a parameter that cannot be encoded', { text: 'select $1', values: [{ id: 1n }] }, /BigInt/],
  ['such a parameter of a named statement', { ...NAMED, values: [{ id: 1n }] }, /BigInt/],
  ['a name that another statement has', { name: 'taken', text: 'select 2' }, /must be unique/],
] as const;

test.each(UNSENDABLE)('%s undoes only the joined section', async (_, statement, message) => {
  const { transact, join, balance } = await claimedBank();
  await transact(async (outer) => {
    await outer.query({ name: 'taken', text: 'select 1' });
    await deposit(outer);
    await expect(join(({ query }) => query(DEPOSIT).then(() => query(statement)))).rejects.toThrow(message);
    expect((await outer.query(NAMED, ['a'])).rows).toEqual([{ echo: 'a' }]);
    await deposit(outer);
  });
  expect(await balance()).toBe(2);
});

test.each(UNSENDABLE)('work that swallows the error for %s commits nothing', async (_, statement) => {
  const { transact, join, balance } = await claimedBank();
  async function swallow({ query }) {
    await query({ name: 'taken', text: 'select 1' });
    await query(DEPOSIT);
    await failure(query(statement));
  }
  await expect(transact(swallow)).rejects.toMatchObject({ code: 'ROLLED_BACK' });
  expect(await transact(() => failure(join(swallow)))).toMatchObject({ code: 'ROLLED_BACK' });
  expect(await balance()).toBe(0);
});
