import { getEventListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { connect, DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';
import { failure } from '../../../test/support/failure.ts';

const postgres = usePostgres();
const PATIENT = { graceMs: Infinity };
const LONG = { timeoutMs: 60_000 };
const range = (length: number) => Array.from({ length }, (_, index) => index);

test('a claim moves a fence only upward, and can be repeated', async () => {
  const { fence, fenceOf } = await postgres.openBank();
  await fence.claim(token(5));
  await fence.claim(token(5));
  for (const refused of [token(4), token(5, 'account:1', 'other')]) {
    await expect(fence.claim(refused)).rejects.toMatchObject({ code: 'STALE_TOKEN', current: 5 });
  }
  await fence.claim(token(6));
  expect(await fenceOf()).toBe(6);
});

test('several keys move all or none, and a refusal gives the highest fence', async () => {
  const { fence, fenceOf } = await postgres.openBank();
  await Promise.all([fence.claim(token(1, 'a')), fence.claim(token(7, 'b')), fence.claim(token(9, 'c'))]);
  await expect(fence.claim(token(5, ['a', 'b', 'c', 'd']))).rejects.toMatchObject({
    key: 'c',
    offered: 5,
    current: 9,
  });
  expect([await fenceOf('a'), await fenceOf('d')]).toEqual([1, undefined]);
});

test('fences in different schemas neither share tokens nor wait for each other', async () => {
  const { url, hold } = await postgres.openBank();
  const holder = await hold(token(9));
  const { fence } = connect(url, { schema: 'second', ...PATIENT });
  await fence.install();
  await fence.claim(token(1));
  expect((await holder.query('commit')).command).toBe('COMMIT');
});

test('claims made together share commits, and each gets its own answer', async () => {
  const { fence, rows } = await postgres.openBank();
  await fence.claim(token(99, 'key:7'));
  const results = await Promise.allSettled(range(1000).map((n) => fence.claim(token(1, `key:${n}`))));
  expect(results.flatMap((result, n) => (result.status === 'rejected' ? [n] : []))).toEqual([7]);
  const [{ commits }] = await rows('select count(distinct xmin::text)::int as commits from fencing.fences');
  expect(commits).toBeLessThan(20);
});

test("a burst of the largest tokens does not overflow Postgres's lock table", async () => {
  const { fence, rows } = await postgres.openBank();
  const tokens = range(100).map((n) =>
    token(
      1,
      range(256).map((key) => `${n}:${key}`),
    ),
  );
  await Promise.all(tokens.map((each) => fence.claim(each, LONG)));
  expect(await rows('select count(*)::int from fencing.fences')).toEqual([{ count: 25_600 }]);
});

test('claims of one key made together leave the highest', async () => {
  // With a second connection, a batch that is slow could be overtaken.
  const { fence, fenceOf } = await postgres.openBank({ poolConfig: { max: 1 } });
  const results = await Promise.allSettled([2, 5, 3, 4].map((value) => fence.claim(token(value))));
  expect(results.map((result) => result.reason?.code)).toEqual([
    undefined,
    undefined,
    'STALE_TOKEN',
    'STALE_TOKEN',
  ]);
  expect(await fenceOf()).toBe(5);
});

test.each([1, 10])("a claim waits for the older holder's transaction (pool of %i)", async (max) => {
  const { fence, hold, balance, fenceOf } = await postgres.openBank({ ...PATIENT, poolConfig: { max } });
  const holder = await hold(token(1));
  await holder.query(DEPOSIT);
  const seen = fence.claim(token(2), LONG).then(() => balance());
  await fence.claim(token(1, 'in the same batch or a later one'));
  expect(await fenceOf()).toBe(1);
  await holder.query('commit');
  expect(await seen).toBe(1);
});

test('a waiting claim is refused if a higher one gets in first', async () => {
  const { fence, hold, untilWaiting, fenceOf } = await postgres.openBank(PATIENT);
  const holder = await hold(token(1));
  const higher = fence.claim(token(3), LONG);
  await untilWaiting(1);
  const lower = failure(fence.claim(token(2), LONG));
  await untilWaiting(2);
  await holder.query('commit');
  await higher;
  expect(await lower).toMatchObject({ code: 'STALE_TOKEN', current: 3 });
  expect(await fenceOf()).toBe(3);
});

test('blocked claims neither use up the pool nor delay a claim of another key', async () => {
  const { fence, pool, hold, untilWaiting, backends } = await postgres.openBank({
    ...PATIENT,
    poolConfig: { max: 4 },
  });
  const keys = range(12).map((n) => `frozen:${n}`);
  const frozen = await hold(token(1, keys));
  const brief = await hold(token(1, 'brief'));
  const blocked = keys.map((key) => fence.claim(token(2, key), LONG));
  await untilWaiting();

  const behindBrief = fence.claim(token(2, 'brief'), LONG);
  await fence.claim(token(1, 'free'));
  await brief.query('commit');
  await behindBrief;
  await pool.query('select');
  expect(await backends("wait_event_type = 'Lock'")).toHaveLength(1);
  await frozen.query('commit');
  await Promise.all(blocked);
});

test('a claim that runs out of time names the holder, stops on the server and never lands', async () => {
  const { fence, hold, backends, fenceOf } = await postgres.openBank(PATIENT);
  const holder = await hold(token(1));
  const error = await failure(fence.claim(token(2), { timeoutMs: 3000.5 }));
  expect(error).toMatchObject({ code: 'FENCE_BUSY', pids: [holder.pid] });
  await until('the wait to end', async () => (await backends("wait_event_type = 'Lock'")).length === 0);
  await holder.query('commit');
  await fence.fencedUpdate(token(1), DEPOSIT);
  expect(await fenceOf()).toBe(1);
});

test('a claim stops waiting for a locked fence table at its deadline', async () => {
  const { fence, pool, client, backends, fenceOf } = await postgres.openBank();
  const migration = await client();
  await migration.query('begin; lock table fencing.fences');
  await expect(fence.claim(token(1), { timeoutMs: 300 })).rejects.toMatchObject({
    code: 'FENCE_UNAVAILABLE',
  });
  await until('the wait to end', () => pool.idleCount === pool.totalCount);
  await until('Postgres to stop', async () => (await backends("wait_event_type = 'Lock'")).length === 0);
  await migration.query('commit');
  expect(await fenceOf()).toBeUndefined();
});

test("a signal rejects the claim with its reason, and the holder's backend is left alone", async () => {
  const { fence, pool, hold, untilWaiting } = await postgres.openBank({ graceMs: 2000 });
  const holder = await hold(token(1));
  const controller = new AbortController();
  const claim = failure(fence.claim(token(2), { signal: controller.signal }));
  await untilWaiting();
  controller.abort('stop');
  expect(await claim).toBe('stop');
  await expect(fence.claim(token(2), { signal: controller.signal })).rejects.toBe('stop');
  await until('the connection to come back', () => pool.idleCount === pool.totalCount);
  expect((await holder.query('commit')).command).toBe('COMMIT');
});

test('claims that share a signal add one listener to it, and leave none', async () => {
  const { fence } = await postgres.openBank();
  const { signal } = new AbortController();
  const claims = range(50).map((n) => fence.claim(token(1, `key:${n}`), { signal }));
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);
  await Promise.all(claims);
  expect(getEventListeners(signal, 'abort')).toHaveLength(0);
});

test('overlapping writers on an old token cannot starve a claim', async () => {
  const { fence, admin } = await postgres.openBank(PATIENT);
  await fence.claim(token(1));
  let writes = 0;
  const writers = range(6)
    .map(async (n) => {
      await sleep(n * 10);
      for (;;) {
        await admin.fence.fencedUpdate(token(1), 'select pg_sleep(0.06)');
        writes++;
      }
    })
    .map(failure);
  await until('the writers to overlap', () => writes > 12);
  await fence.claim(token(2));
  for (const error of await Promise.all(writers)) expect(error.code).toBe('STALE_TOKEN');
});

test('a claim outlives a deadlock with a transaction that guards in the opposite order', async () => {
  const { fence, hold, untilWaiting, fenceOf } = await postgres.openBank(PATIENT);
  await fence.claim(token(1, 'a'));
  const holder = await hold(token(1, 'b'));
  const claim = fence.claim(token(2, ['a', 'b']), LONG);
  await untilWaiting();
  // Postgres breaks the cycle at whichever side checks first, which is normally the claim.
  await Promise.allSettled([fence.guard(token(1, 'a'), holder)]);
  await holder.query('commit');
  await claim;
  expect([await fenceOf('a'), await fenceOf('b')]).toEqual([2, 2]);
});

test("the role's own isolation level and timeouts do not break claims", async () => {
  const { url, rows, hold, untilWaiting, fenceOf } = await postgres.openBank();
  await rows(
    `create role strict login superuser password 'secret';
     alter role strict set default_transaction_isolation = serializable;
     alter role strict set statement_timeout = 500; alter role strict set lock_timeout = 1`,
  );
  const strict = Object.assign(new URL(url), { username: 'strict', password: 'secret' }).href;
  const holder = await hold(token(1));
  const claim = connect(strict, PATIENT).fence.claim(token(2), LONG);
  await untilWaiting();
  await holder.query('select pg_sleep(0.7); commit');
  await claim;
  expect(await fenceOf()).toBe(2);
});

test("a key that the database's encoding cannot hold fails alone", async () => {
  await connect(postgres.server.url).pool.query(
    "create database latin encoding 'LATIN1' locale 'C' template template0",
  );
  const { fence } = connect(new URL('latin', postgres.server.url).href, {
    poolConfig: { options: '-c client_encoding=UTF8' },
  });
  await fence.install();
  const results = await Promise.allSettled(['é', '💸', 'a'].map((key) => fence.claim(token(1, key))));
  expect(results.map((result) => result.status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
});
