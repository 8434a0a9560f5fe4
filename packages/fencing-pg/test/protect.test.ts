import pg from 'pg';
import { expect, test } from 'vitest';
import { asRole, connect, DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';
import { failure } from '../../../test/support/failure.ts';

const postgres = usePostgres();
const KEY = ['account:', { column: 'id' }];
const REFUSED = { code: 'ZF004' };
const UNGUARDED = { code: 'UNGUARDED_WRITE' };

async function protectedBank() {
  const bank = await postgres.openBank();
  await bank.fence.protect({ table: 'accounts', key: KEY });
  await bank.fence.claim(token(1));
  return bank;
}

test('every kind of unguarded write is refused, from any client', async () => {
  const { rows, fence } = await protectedBank();
  const writes = [
    'insert into accounts values (3, 0)',
    'insert into accounts values (1, 0) on conflict (id) do update set balance = 9',
    "copy accounts from program 'echo 3,0' csv",
    DEPOSIT,
    'delete from accounts',
    'truncate accounts',
  ];
  for (const write of writes) await expect(rows(write), write).rejects.toMatchObject(REFUSED);
  await expect(fence.fencedUpdate(token(1), 'truncate accounts')).rejects.toMatchObject(UNGUARDED);
  expect(await rows('select balance from accounts')).toEqual([{ balance: 0 }, { balance: 0 }]);
});

test("a guard covers its own keys' rows, and only until its transaction ends", async () => {
  const { url, balance } = await protectedBank();
  const { fence, pool } = connect(url, { poolConfig: { max: 1 } });
  for (const write of ['delete from accounts where id = 1', 'insert into accounts values (1, 0)', DEPOSIT]) {
    await fence.fencedUpdate(token(1), write);
  }
  await expect(pool.query(DEPOSIT)).rejects.toMatchObject(REFUSED);
  await expect(fence.fencedUpdate(token(1), 'update accounts set balance = 7')).rejects.toMatchObject({
    ...UNGUARDED,
    message: expect.stringContaining('UPDATE on public.accounts needs a guard for "account:2"'),
  });
  expect(await balance()).toBe(1);
});

test('moving a row to another key takes both keys', async () => {
  const { fence, balance } = await protectedBank();
  const move = 'update accounts set id = 11 where id = 1';
  await fence.claim(token(1, 'account:11'));
  await expect(fence.fencedUpdate(token(1), move)).rejects.toMatchObject(UNGUARDED);
  await expect(fence.fencedUpdate(token(1, 'account:11'), move)).rejects.toMatchObject(UNGUARDED);
  await fence.fencedUpdate(token(1, ['account:1', 'account:11']), move);
  expect(await balance(11)).toBe(0);
});

test("a guard lost to a savepoint, or another fence's guard, covers nothing", async () => {
  const { url, fence, client } = await protectedBank();
  const own = await client();
  await own.query('begin; savepoint early');
  await fence.guard(token(1), own);
  await own.query('rollback to early');
  await expect(own.query(DEPOSIT)).rejects.toMatchObject(REFUSED);

  const second = connect(url, { schema: 'second' }).fence;
  await second.install();
  await second.claim(token(1));
  await expect(second.fencedUpdate(token(1), DEPOSIT)).rejects.toMatchObject(UNGUARDED);
});

test('the row is judged as stored: after other triggers, with a null key, and in a cascade', async () => {
  const { fence, rows } = await protectedBank();
  await rows(
    `create table parents (id int primary key); insert into parents values (1);
     create table notes (id int references parents on delete cascade, shift int);
     insert into notes values (1, 0);
     create function shift() returns trigger language plpgsql as $$ begin new.id = nullif(new.id, new.shift); return new; end $$;
     create trigger z before insert on notes for each row execute function shift()`,
  );
  await fence.protect({ table: 'notes', key: KEY });
  await fence.fencedUpdate(token(1), 'insert into notes values (1, 0)');
  await expect(fence.fencedUpdate(token(1), 'insert into notes values (1, 1)')).rejects.toThrow(
    'account:NULL',
  );
  await expect(rows('delete from parents')).rejects.toMatchObject(REFUSED);
});

test('partitions and child tables are covered', async () => {
  const { fence, rows } = await protectedBank();
  await rows(
    `create table parts (id int) partition by list (id); create table one partition of parts for values in (1);
     create table parent (id int); create table child () inherits (parent)`,
  );
  for (const table of ['parts', 'parent']) await fence.protect({ table, key: KEY });
  await rows('create table rest partition of parts default');
  const writes = [
    'insert into one values (1)',
    'insert into rest values (2)',
    'truncate one',
    'insert into child values (1)',
  ];
  for (const write of writes) await expect(rows(write), write).rejects.toMatchObject(REFUSED);
  await fence.fencedUpdate(token(1), 'insert into parts values (1)');
  await expect(fence.fencedUpdate(token(1), 'update parts set id = 2')).rejects.toMatchObject(UNGUARDED);
  for (const table of ['parts', 'parent']) await fence.unprotect({ table });
  for (const write of writes) await rows(write);
});

test('a migration can go through, in any role, and protection can be replaced or removed', async () => {
  const { url, fence, rows, balance } = await protectedBank();
  const { pool } = connect(await asRole(url, 'migrator'), { poolConfig: { max: 1 } });
  await rows('grant all on accounts to migrator');
  await pool.query(`begin; set local fencing.allow_unguarded = on; ${DEPOSIT}; commit`);
  await expect(pool.query(DEPOSIT)).rejects.toMatchObject(REFUSED);

  await fence.protect({ table: 'public.accounts', key: ['account:1'] });
  await fence.fencedUpdate(token(1), 'update accounts set balance = balance + 1');
  await fence.unprotect({ table: 'accounts' });
  await pool.query(DEPOSIT);
  expect(await balance()).toBe(3);
});

test('names and key parts stay text, whatever they contain', async () => {
  const odd = `"; '%s\\ $body$ $install$ $$ @schema@.`;
  const [quoted, table] = [pg.escapeIdentifier(odd), `${odd}.${odd}`];
  const { fence, rows } = await postgres.openBank({ schema: odd });
  await rows(`create table ${quoted}.${quoted} (${quoted} text, "Id" uuid)`);
  await fence.protect({ table, key: [odd, { column: odd }, ':', { column: 'Id' }] });
  const id = '00000000-0000-4000-8000-00000000000a';
  const mine = token(1, `${odd}é:${id}`);
  const insert = `insert into ${quoted}.${quoted} values ($1, $2)`;
  await fence.claim(mine);
  expect((await fence.fencedUpdate(mine, insert, ['é', id])).rowCount).toBe(1);
  await expect(fence.fencedUpdate(mine, insert, ['e', id])).rejects.toMatchObject(UNGUARDED);
  await fence.unprotect({ table });
  await rows(insert, ['e', id]);
});

test('a missing table or column is named, and earlier protection stays', async () => {
  const { fence, rows } = await protectedBank();
  expect((await failure(fence.protect({ table: 'acounts', key: KEY }))).message).toMatch(/table.*acounts/);
  expect((await failure(fence.protect({ table: 'accounts', key: [{ column: 'uid' }] }))).message).toMatch(
    /uid/,
  );
  await expect(rows(DEPOSIT)).rejects.toMatchObject(REFUSED);
});

test("another fence neither replaces nor removes a table's protection", async () => {
  const { url, rows } = await protectedBank();
  const second = connect(url, { schema: 'second' }).fence;
  await second.install();
  await second.protect({ table: 'accounts', key: KEY });
  await second.unprotect({ table: 'accounts' });
  await expect(rows(DEPOSIT)).rejects.toMatchObject(REFUSED);
});

test('a partition cannot be unprotected apart from its parent', async () => {
  const { fence, rows } = await protectedBank();
  await rows(
    'create table parts (id int) partition by list (id); create table one partition of parts default',
  );
  await fence.protect({ table: 'parts', key: KEY });
  await expect(fence.unprotect({ table: 'one' })).rejects.toThrow('through its parent');
  await expect(rows('truncate one')).rejects.toMatchObject(REFUSED);
});

test('the key that a refusal names is the one that passes, and a renamed column is still protected', async () => {
  const { fence, rows } = await protectedBank();
  await rows('create table slots (at timestamp, room char(5))');
  await fence.protect({ table: 'slots', key: [{ column: 'at' }, '/', { column: 'room' }] });
  const insert = "insert into slots values ('2027-01-01 10:00', 'a')";
  const mine = token(1, JSON.parse(/".*"/.exec((await failure(rows(insert))).message)[0]));
  await fence.claim(mine);
  await rows('alter table slots rename room to hall');
  expect((await fence.fencedUpdate(mine, insert)).rowCount).toBe(1);
  await expect(rows(insert)).rejects.toMatchObject(REFUSED);
});
