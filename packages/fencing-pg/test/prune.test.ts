import { expect, test } from 'vitest';
import { connect, DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';
import { failure } from '../../../test/support/failure.ts';

const postgres = usePostgres();
const HOUR = { olderThanMs: 3_600_000 };
const AGE = "update fencing.fences set claimed_at = now() - interval '2 hours'";
const AGE_GROUPS = `${AGE}; update fencing.fence_groups set claimed_at = now() - interval '2 hours'`;

test('a pruned key stays closed to its old tokens, and opens to a higher one', async () => {
  const { fence, fenceOf } = await postgres.openBank();
  await Promise.all([fence.claim(token(5)), fence.claim(token(9, 'other'))]);
  expect(await fence.prune({ olderThanMs: 0 })).toBe(2);
  for (const old of [token(4), token(5), token(9)]) {
    await expect(fence.claim(old)).rejects.toMatchObject({ code: 'STALE_TOKEN', current: 9 });
    await expect(fence.fencedUpdate(old, DEPOSIT)).rejects.toMatchObject({ code: 'STALE_TOKEN', current: 9 });
  }
  await fence.claim(token(10));
  expect(await fenceOf()).toBe(10);
});

test('the floor never falls, and does not touch a key that has a row', async () => {
  const { fence, rows } = await postgres.openBank();
  await Promise.all([fence.claim(token(1, 'low')), fence.claim(token(9, 'high'))]);
  await rows(`${AGE} where key = 'high'`);
  expect(await fence.prune(HOUR)).toBe(1);
  await fence.claim(token(2, 'low'));
  expect(await fence.prune({ olderThanMs: 0 })).toBe(1);
  await expect(fence.claim(token(8, 'high'))).rejects.toMatchObject({ current: 9 });
});

test('a token from the future is kept, so that it cannot lift the floor for other keys', async () => {
  const { fence, rows } = await postgres.openBank();
  await fence.claim(token(Number.MAX_SAFE_INTEGER));
  await rows(AGE);
  expect([await fence.prune(HOUR), await fence.prune({ olderThanMs: Infinity })]).toEqual([0, 0]);
  await fence.claim(token(1, 'other'));
});

test.each(['read committed', 'serializable'])(
  'a holder still writing at %s is spared',
  async (isolationLevel) => {
    const { url, fence, rows, fenceOf } = await postgres.openBank();
    await Promise.all([fence.claim(token(1)), fence.claim(token(1, 'idle'))]);
    await rows(AGE);
    for (let round = 0; round < 2; round++) {
      // A new fence, since one that has just had a write noted does not know that the test turned the clock.
      await connect(url).fence.fencedTransaction(token(1), { isolationLevel }, ({ query }) => query(DEPOSIT));
      await fence.prune(HOUR);
      expect([await fenceOf(), await fenceOf('idle')]).toEqual([1, undefined]);
      await rows("update fencing.fence_writes set written_at = now() - interval '2 hours'");
    }
    expect(await fence.prune(HOUR)).toBe(1);
    expect(await rows('select from fencing.fence_writes')).toEqual([]);
  },
);

test('a key that is being guarded is skipped, not waited for', async () => {
  const { fence, hold, fenceOf } = await postgres.openBank();
  await hold(token(1));
  expect([await fence.prune({ olderThanMs: 0 }), await fenceOf()]).toEqual([0, 1]);
});

test('an old claim that races a prune does not reopen the key', async () => {
  const { fence, client, untilWaiting, fenceOf } = await postgres.openBank({ graceMs: Infinity });
  await Promise.all([fence.claim(token(5)), fence.claim(token(9, 'other'))]);
  const pruner = await client();
  await pruner.query("begin; select fencing.prune('0')");
  // Above the row that it can still see, and below the floor that it cannot see yet.
  const claim = failure(fence.claim(token(7), { timeoutMs: 60_000 }));
  await untilWaiting();
  await pruner.query('commit');
  expect(await claim).toMatchObject({ code: 'STALE_TOKEN', current: 9 });
  expect(await fenceOf()).toBeUndefined();
});

test('prune works through more rows than the lock table has room for', async () => {
  const { fence, rows } = await postgres.openBank();
  await rows(
    "insert into fencing.fences select n, n, 'o', now() - interval '2 hours' from generate_series(1, 20000) n",
  );
  expect(await fence.prune(HOUR)).toBe(20_000);
  await expect(fence.claim(token(1))).rejects.toMatchObject({ current: 20_000 });
});

test('racing claims, guards and prunes lose no update and never deadlock', async () => {
  const { url, fence, admin, rows } = await postgres.openBank({ graceMs: Infinity });
  const fences = [fence, connect(url, { graceMs: Infinity }).fence];
  await rows('insert into accounts values (3, 0)');
  let next = 0;
  let deposits = 0;
  const racing = () => next < 400 || deposits < 10;
  // No lock at all: the fence alone must keep each read-then-write whole.
  async function depositor(seat: number) {
    const { claim, fencedUpdate } = fences[seat % 2];
    const ids = [[1, 2], [2, 1], [3, 2], [1, 3], [1], [3]][seat];
    while (racing()) {
      const mine = token(
        ++next,
        ids.map((id) => `account:${id}`),
      );
      try {
        await claim(mine, { timeoutMs: 60_000 });
        const [{ balance }] = await rows('select balance from accounts where id = $1', [ids[0]]);
        await fencedUpdate(mine, 'update accounts set balance = $1 where id = $2', [balance + 1, ids[0]]);
        deposits++;
      } catch (error) {
        expect(error.code).toBe('STALE_TOKEN');
      }
    }
  }
  let pruned = 0;
  async function pruner() {
    while (racing()) pruned += await admin.fence.prune({ olderThanMs: 0 });
  }
  await Promise.all([pruner(), ...[0, 1, 2, 3, 4, 5].map(depositor)]);
  expect(await rows('select sum(balance)::int from accounts')).toEqual([{ sum: deposits }]);
  expect(pruned).toBeGreaterThan(0);
  expect(
    await rows('select deadlocks::int from pg_stat_database where datname = current_database()'),
  ).toEqual([{ deadlocks: 0 }]);
}, 120_000);

test('noting writes makes no serializable transactions of different keys conflict', async () => {
  const { fence, rows, client } = await postgres.openBank();
  const tokens = [token(1, 'a'), token(1, 'b'), token(1, 'c')];
  await Promise.all(tokens.map((one) => fence.claim(one)));
  await rows(AGE);
  const clients = await Promise.all(tokens.map(client));
  for (const own of clients) await own.query('begin isolation level serializable');
  for (const [i, own] of clients.entries()) await fence.guard(tokens[i], own);
  for (const own of clients.reverse()) await own.query('commit');
  expect(await rows('select from fencing.fence_writes')).toHaveLength(3);
});

test('noting the writes of many keys opens no subtransactions, and a read-only transaction notes none', async () => {
  const { fence, rows, client } = await postgres.openBank();
  const many = token(1, ['a', 'b', 'c']);
  await fence.claim(many);
  await rows(AGE_GROUPS);
  const reader = await client();
  await reader.query('begin read only');
  await fence.guard(many, reader);
  await fence.fencedUpdate(many, DEPOSIT);
  expect(await rows('select distinct xmin::text from fencing.fence_writes')).toHaveLength(1);
});

test('all keys of a token are spared while it guards or writes, and closed once it is idle', async () => {
  const { fence, rows, hold } = await postgres.openBank();
  const many = token(5, ['c', 'a', 'b']);
  const holder = await hold(many);
  await rows(AGE_GROUPS);
  expect([await fence.prune({ ...HOUR, dryRun: true }), await fence.prune(HOUR)]).toEqual([0, 0]);
  await holder.query('rollback');
  await fence.fencedUpdate(many, DEPOSIT);
  expect(await fence.prune(HOUR)).toBe(0);
  expect(await fence.prune({ olderThanMs: 0 })).toBe(3);
  await expect(fence.fencedUpdate(many, DEPOSIT)).rejects.toMatchObject({ code: 'STALE_TOKEN' });
  expect(await rows('select from fencing.fence_groups')).toEqual([]);
});

test('a dry run counts what prune would delete, and deletes nothing', async () => {
  const { fence, rows, hold } = await postgres.openBank();
  await Promise.all([fence.claim(token(1, 'idle')), fence.claim(token(1, 'too')), hold(token(1, 'busy'))]);
  await rows(AGE);
  await fence.claim(token(1, 'new'));
  expect(await fence.prune({ ...HOUR, dryRun: true })).toBe(2);
  await expect(fence.prune({ ...HOUR, dryRun: 'yes' })).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
  expect(await fence.prune(HOUR)).toBe(2);
});

test('a pruned key stays closed although the floor was emptied', async () => {
  const { fence, rows } = await postgres.openBank();
  await rows('truncate fencing.fence_floor');
  await fence.claim(token(5));
  await fence.prune({ olderThanMs: 0 });
  await expect(fence.claim(token(4))).rejects.toMatchObject({ code: 'STALE_TOKEN', current: 5 });
});

test('a page of prune reads no more rows for a large table', async () => {
  const bank = await postgres.openBank();
  await bank.rows(`insert into fencing.fences
    select 'old:' || n, 1, 'owner', now() - interval '1 day' from generate_series(10001, 30000) n`);
  const client = await bank.client();
  const rowsRead = async () => {
    const { rows } = await client.query(`select (seq_tup_read + idx_tup_fetch)::int as count
      from pg_stat_xact_user_tables where relid = 'fencing.fences'::regclass`);
    return rows[0].count;
  };
  await client.query('begin');
  const before = await rowsRead();
  const { rows } = await client.query("select * from fencing.prune('1 hour', 'old:20000')");
  expect(rows).toEqual([{ deleted: 256, resume_after: 'old:20256' }]);
  expect((await rowsRead()) - before).toBeLessThan(5000);
});
