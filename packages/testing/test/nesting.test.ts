// What begins inside an open transaction shares PGlite's one connection with it, and must behave as if it did not.
import { createTestKit } from '@fenced-redlock/testing';
import { beforeEach, expect, test } from 'vitest';
import { useKit } from '../../../test/support/backends.ts';
import { failure } from '../../../test/support/failure.ts';

let db, kit, locker, fence;

const presentKit = useKit();
beforeEach(async () => {
  kit = presentKit();
  ({ db, locker, fence } = kit);
  await db.exec(`drop table if exists accounts, items, orders;
    create table accounts (id int primary key, balance int); insert into accounts values (1, 0)`);
});

const DEPOSIT = 'update accounts set balance = balance + 1';
const OOPS = new Error('oops');
const balance = async () => (await db.query('select balance from accounts')).rows[0].balance;
const protectAccounts = () => fence.protect({ table: 'accounts', key: ['account:', { column: 'id' }] });

test('a write that cannot be repeated after a rollback costs no claim, and close reports it', async () => {
  await kit.close();
  const own = await createTestKit({ db });
  await db.exec('create table orders (id serial primary key); create table items (id int references orders)');
  const old = await own.locker.acquireFenced('b');
  await old.release();
  const work = async () => {
    await db.query('insert into orders default values');
    await db.query('insert into items values (1)');
    await own.locker.acquireFenced('b');
    throw OOPS;
  };
  expect(await failure(own.fence.fencedTransaction(await own.locker.acquireFenced('a'), work))).toBe(OOPS);
  expect(await failure(own.fence.fencedUpdate(old, DEPOSIT))).toMatchObject({ code: 'STALE_TOKEN' });
  await expect(own.close()).rejects.toThrow(/could not repeat.*foreign key/);
});

test.each([
  ['fencing.guard_shared($1, $2, $3)', { mode: 'shared' }],
  ['FENCING."guard" (array[$1], $2, $3)', {}],
])('a newer token ends a transaction that called %s', async (call, options) => {
  const { value, owner } = await locker.acquireFenced('a', options);
  const evicted = db.transaction(async (tx) => {
    await tx.query(`select ${call}`, ['a', value, owner]);
    await tx.query(DEPOSIT);
    await kit.supersede('a');
  });
  expect(await failure(evicted)).toMatchObject({ code: '57P01' });
  expect(await balance()).toBe(0);
});

test("a transaction's guard does not cover a write that goes round it through db", async () => {
  await protectAccounts();
  await fence.fencedTransaction(await locker.acquireFenced('account:1'), async ({ query }) => {
    expect(await failure(db.query(DEPOSIT))).toMatchObject({ code: 'ZF004' });
    await db.query('select');
    await query(DEPOSIT);
  });
  expect(await balance()).toBe(1);
});

test("an inner call's guard does not cover the transaction around it", async () => {
  await protectAccounts();
  const token = await locker.acquireFenced('account:1');
  const unguarded = db.transaction(async (tx) => {
    await fence.fencedUpdate(token, DEPOSIT);
    await tx.query(DEPOSIT);
  });
  expect(await failure(unguarded)).toMatchObject({ code: 'ZF004' });
  expect(await balance()).toBe(1);
});

test('work whose query has failed can still lock and write elsewhere, and commits nothing itself', async () => {
  const failed = fence.fencedTransaction(await locker.acquireFenced('a'), async ({ query }) => {
    await query(DEPOSIT.replace('+ 1', '+ 100'));
    await failure(query('select 1 / 0'));
    await locker.withFenced('b', { waitMs: 0 }, (token) => fence.fencedUpdate(token, DEPOSIT));
    await db.query(DEPOSIT);
    expect(await failure(query('select'))).toMatchObject({ code: '25P02' });
  });
  expect(await failure(failed)).toMatchObject({ code: 'ROLLED_BACK' });
  expect(await balance()).toBe(2);
});

test('a transaction can set its isolation level, and goes on after a rollback to its own savepoint', async () => {
  await db.transaction(async (tx) => {
    await tx.exec("set local statement_timeout = '1min'");
    await tx.exec('set transaction isolation level serializable');
    await tx.exec(`${DEPOSIT}; savepoint mine`);
    await failure(tx.exec('select 1 / 0'));
    await tx.exec('rollback to mine');
    await tx.exec(DEPOSIT);
  });
  expect(await balance()).toBe(2);
});

test('a transaction that has swallowed an error commits nothing', async () => {
  const swallowing = db.transaction(async (tx) => {
    await tx.exec(DEPOSIT);
    await failure(tx.exec('select 1 / 0'));
  });
  expect(await failure(swallowing)).toMatchObject({ code: '25P02' });
  expect(await balance()).toBe(0);
});

test("a transaction's statements leave no savepoints open, which would each keep a lock", async () => {
  await db.transaction(async (tx) => {
    for (let n = 0; n < 50; n++) await tx.exec(DEPOSIT);
    expect((await tx.query("select from pg_locks where locktype = 'transactionid'")).rows).toHaveLength(1);
  });
});
