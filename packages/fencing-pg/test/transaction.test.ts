import { EventEmitter, once } from 'node:events';
import { sql } from 'kysely';
import { describe, expect, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';
import { failure } from '../../../test/support/failure.ts';

const postgres = usePostgres();
const current = token(33);

async function claimedBank(options?) {
  const bank = await postgres.openBank({ poolConfig: { max: 1 }, ...options });
  await bank.fence.claim(current);
  return bank;
}

test('db and query share one transaction, whose result is that of the work', async () => {
  const { fence, balance } = await claimedBank();
  const result = await fence.fencedTransaction(current, async ({ db, query }) => {
    const { numUpdatedRows } = await db.updateTable('accounts').set({ balance: 5 }).executeTakeFirst();
    const { rows } = await query(
      { text: 'select balance from accounts where id = $1', rowMode: 'array' },
      [1],
    );
    return { numUpdatedRows, rows, outside: await balance() };
  });
  expect(result).toEqual({ numUpdatedRows: 2n, rows: [[5]], outside: 0 });
  expect(await balance()).toBe(5);
});

test('a throw rolls back and comes through unchanged', async () => {
  const { fence, pool } = await claimedBank();
  const thrown = new Error('mine');
  const work = ({ query }) => query(DEPOSIT).then(() => Promise.reject(thrown));
  await expect(fence.fencedTransaction(current, work)).rejects.toBe(thrown);
  expect((await pool.query('select sum(balance)::int from accounts')).rows).toEqual([{ sum: 0 }]);
});

test('a swallowed error is not reported as success', async () => {
  const { fence, balance } = await claimedBank();
  const transaction = fence.fencedTransaction(current, async ({ query }) => {
    await query(DEPOSIT);
    await query('select 1 / 0').catch(() => {});
  });
  await expect(transaction).rejects.toMatchObject({ code: 'ROLLED_BACK', cause: { code: '22012' } });
  expect(await balance()).toBe(0);
});

test('a constraint that fails at the commit is the error of the transaction', async () => {
  const { fence, rows } = await claimedBank();
  await rows('create table later (id int references accounts deferrable initially deferred)');
  const transaction = fence.fencedTransaction(current, ({ query }) => query('insert into later values (9)'));
  await expect(transaction).rejects.toMatchObject({ code: '23503' });
});

test('savepoints work, but nothing can end the transaction from within', async () => {
  const { fence, balance } = await claimedBank();
  const endings = [
    'commit',
    'END',
    ';commit and chain',
    '/* /* to */ */ rollback',
    '-- /*\nabort',
    'rollback work',
    "prepare transaction 'x'",
    'start transaction',
  ];
  await fence.fencedTransaction(current, async ({ db, query }) => {
    for (const ending of endings) {
      await expect(query(ending), ending).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
    }
    await expect(sql`commit`.execute(db)).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
    await query('savepoint s');
    for (const refused of ['select 1; commit', 'do $$ begin commit; end $$', 'copy accounts from stdin']) {
      await expect(query(refused), refused).rejects.toHaveProperty('severity', 'ERROR');
      await query('rollback transaction /* back */ to s');
    }
    await query(DEPOSIT);
    expect(await balance()).toBe(0);
  });
  expect(await balance()).toBe(1);
});

test('a transaction refuses use after its end', async () => {
  const { fence, balance } = await claimedBank();
  const { db, query } = await fence.fencedTransaction(current, (transaction) => transaction);
  await expect(query(DEPOSIT)).rejects.toMatchObject({ code: 'NOT_IN_TRANSACTION' });
  await expect(sql.raw(DEPOSIT).execute(db)).rejects.toMatchObject({ code: 'NOT_IN_TRANSACTION' });
  expect(await balance()).toBe(0);
});

test('a backend ended before the commit is a certain rollback', async () => {
  const { fence, pool, rows, balance } = await claimedBank();
  const transaction = fence.fencedTransaction(current, async ({ query }) => {
    const { pid } = (await query(`${DEPOSIT} returning pg_backend_pid() as pid`)).rows[0];
    await rows('select pg_terminate_backend($1)', [pid]);
    await until('the client to notice', () => !pool._clients[0]._queryable);
  });
  await expect(transaction).rejects.toMatchObject({ code: 'ROLLED_BACK' });
  await fence.fencedUpdate(current, DEPOSIT);
  expect(await balance()).toBe(1);
});

describe.each(['read committed', 'repeatable read', 'serializable'])('at %s', (isolationLevel) => {
  test('the current token commits, and the work of an older one never runs', async () => {
    const { fence, balance } = await claimedBank();
    const work = ({ query }) =>
      query(`${DEPOSIT} returning current_setting('transaction_isolation') as level`);
    const { rows } = await fence.fencedTransaction(current, { isolationLevel }, work);
    expect(rows).toEqual([{ level: isolationLevel }]);
    await expect(fence.fencedTransaction(token(32), { isolationLevel }, work)).rejects.toMatchObject({
      code: 'STALE_TOKEN',
    });
    expect(await balance()).toBe(1);
  });

  test('a guard that queued behind a claim is stale', async () => {
    const { fence, pool, client, untilWaiting, balance } = await claimedBank({ poolConfig: { max: 2 } });
    const claimer = await client();
    await claimer.query("begin; select fencing.claim('{account:1}', 34, 'next')");
    const transaction = failure(
      fence.fencedTransaction(current, { isolationLevel }, ({ query }) => query(DEPOSIT)),
    );
    await untilWaiting();
    await claimer.query('commit');
    expect(await transaction).toMatchObject({ code: 'STALE_TOKEN', current: 34 });
    expect([await balance(), pool.idleCount]).toEqual([0, 1]);
  });

  test('a guard taken after the snapshot does not let a superseded token through', async () => {
    const { fence, client } = await claimedBank();
    const own = await client();
    await own.query(`begin isolation level ${isolationLevel}; select from accounts`);
    await fence.claim(token(34));
    const code = isolationLevel === 'read committed' ? 'STALE_TOKEN' : '40001';
    await expect(fence.guard(current, own)).rejects.toMatchObject({ code });
  });

  test("a long-lived holder's transactions neither wait for nor fail each other", async () => {
    const { fence, rows, client } = await claimedBank();
    await rows("update fencing.fences set claimed_at = now() - interval '1 hour'");
    const [first, second, third] = [await client(), await client(), await client()];
    for (const each of [first, second, third])
      await each.query(`begin isolation level ${isolationLevel}; select`);
    await fence.guard(current, first);
    await fence.guard(current, second);
    await first.query('commit');
    await fence.guard(current, third);
    for (const each of [second, third]) expect((await each.query('commit')).command).toBe('COMMIT');
  });
});

test('a snapshot from before the claim cannot write under the new token', async () => {
  const { fence, client } = await claimedBank();
  const own = await client();
  await own.query('begin isolation level repeatable read; select from accounts');
  await fence.claim(token(34));
  await expect(fence.guard(token(34), own)).rejects.toMatchObject({ code: 'UNCLAIMED_TOKEN' });
});

test('a query that the work returns without executing it is refused, and the rest rolls back', async () => {
  const { fence, balance } = await claimedBank();
  const remove = (db) => db.deleteFrom('accounts');
  for (const build of [remove, () => sql`delete from accounts`, (db) => [1, remove(db)]]) {
    const half = fence.fencedTransaction(current, async ({ db, query }) => {
      await query(DEPOSIT);
      return build(db);
    });
    await expect(half).rejects.toMatchObject({
      code: 'INVALID_ARGUMENT',
      message: expect.stringContaining('execute()'),
    });
  }
  expect(await balance()).toBe(0);
});

test('a second guard joins through a derived Kysely', async () => {
  const { fence } = await claimedBank();
  const joining = (second) =>
    fence.fencedTransaction(current, ({ db }) => fence.guard(second, db.withSchema('public')));
  await joining(current);
  await expect(joining(token(32))).rejects.toMatchObject({ code: 'STALE_TOKEN' });
});

test('work that returns while its queries still run commits none of them', async () => {
  const { fence, balance } = await claimedBank();
  const twice = (run) =>
    void run()
      .then(run)
      .catch(() => {});
  const works = [
    async ({ query }) => twice(() => query(DEPOSIT)),
    async ({ query }) => twice(() => query('select 1 / 0')),
    async ({ db }) => twice(() => sql.raw(DEPOSIT).execute(db)),
  ];
  for (const work of works) {
    await expect(fence.fencedTransaction(current, work)).rejects.toMatchObject({
      code: 'ROLLED_BACK',
      message: expect.stringContaining('Await'),
    });
  }
  expect(await balance()).toBe(0);
});

test("Kysely's own transactions are refused inside, since their rollback would undo nothing", async () => {
  const { fence, balance } = await claimedBank();
  const transaction = fence.fencedTransaction(current, async ({ db }) => {
    const inner = await db.startTransaction().execute();
    await sql.raw(DEPOSIT).execute(inner);
    await inner.rollback().execute();
  });
  await expect(transaction).rejects.toThrow(/savepoint|not supported/);
  expect(await balance()).toBe(0);
});

test('a write of its own under the same token, which no rollback would reach, is refused inside', async () => {
  const { fence, balance } = await claimedBank({ poolConfig: { max: 2 } });
  const helpers = [
    () => fence.fencedUpdate(current, DEPOSIT),
    () => fence.fencedTransaction(JSON.stringify(current), ({ query }) => query(DEPOSIT)),
  ];
  for (const helper of helpers) {
    const transaction = fence.fencedTransaction(current, async ({ query }) => {
      await query('update accounts set balance = 5 where id = 2');
      await helper();
      throw new Error('declined');
    });
    await expect(transaction).rejects.toMatchObject({
      code: 'INVALID_ARGUMENT',
      message: expect.stringContaining('inside'),
    });
  }
  expect([await balance(1), await balance(2)]).toEqual([0, 0]);
});

test('writes beside a transaction, after it, under another token or to another database are free', async () => {
  const { fence, balance } = await claimedBank({ poolConfig: { max: 2 } });
  const elsewhere = await claimedBank();
  const other = token(1, 'other');
  await fence.claim(other);
  const steps = new EventEmitter();
  let later = Promise.resolve();
  const transaction = fence.fencedTransaction(current, async () => {
    await fence.fencedUpdate(other, DEPOSIT);
    await elsewhere.fence.fencedUpdate(current, DEPOSIT);
    later = once(steps, 'ended').then(async () => void (await fence.fencedUpdate(current, DEPOSIT)));
    steps.emit('open');
    await once(steps, 'written');
  });
  await once(steps, 'open');
  await fence.fencedUpdate(current, DEPOSIT);
  steps.emit('written');
  await transaction;
  steps.emit('ended');
  await later;
  expect([await balance(), await elsewhere.balance()]).toEqual([3, 1]);
});

test('db and query keep one order, so a rollback to a savepoint overtakes nothing', async () => {
  const { fence, rows } = await claimedBank();
  await fence.fencedTransaction(current, async ({ db, query }) => {
    await query('savepoint s');
    const insert = (id) => db.insertInto('accounts').values({ id, balance: 0 }).execute();
    await Promise.all([10, 1, 11, 12, 13].map(insert)).catch(() => query('rollback to s'));
    await sql.raw(DEPOSIT).execute(db);
  });
  expect(await rows('select id from accounts order by id')).toEqual([{ id: 1 }, { id: 2 }]);
});

test('an early return is not blamed on an error that the work had recovered from', async () => {
  const { fence } = await claimedBank();
  const transaction = fence.fencedTransaction(current, async ({ query }) => {
    await query('savepoint s');
    await query('select 1 / 0').catch(() => query('rollback to s'));
    void query(DEPOSIT);
  });
  await expect(transaction).rejects.toThrow('Await');
});
