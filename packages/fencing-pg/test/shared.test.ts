import { expect, test } from 'vitest';
import { connect, DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';
import { permitHolder, sharer } from './shared-tokens.ts';

const postgres = usePostgres();
const STALE = { code: 'STALE_TOKEN' };
const LONG = { timeoutMs: 60_000 };
const commit = async (holder) => (await holder.query('commit')).command;
const range = (length: number) => Array.from({ length }, (_, index) => index);

test('sharers claim in any order, above the last writer, and a writer must exceed them all', async () => {
  const { fence, balance } = await postgres.openBank();
  await fence.claim(token(5));
  const sharers = [sharer(9), sharer(7), sharer(7, 'account:1', 'twin'), permitHolder(6, [0])];
  for (const one of [...sharers, ...sharers]) await fence.claim(one);
  for (const one of sharers) await fence.fencedUpdate(JSON.stringify(one), DEPOSIT);
  await expect(fence.claim(sharer(5))).rejects.toMatchObject({ ...STALE, current: 5 });
  await expect(fence.fencedUpdate(sharer(8), DEPOSIT)).rejects.toMatchObject({ code: 'UNCLAIMED_TOKEN' });
  await expect(fence.fencedUpdate(token(5), DEPOSIT)).rejects.toMatchObject({ ...STALE, current: 9 });
  for (const low of [token(5), token(9), token(8, ['other', 'account:1'])]) {
    await expect(fence.claim(low)).rejects.toMatchObject({ ...STALE, current: 9 });
  }
  const batch = await Promise.allSettled([fence.claim(token(8)), fence.claim(token(8, 'other'))]);
  expect(batch.map((result) => result.status)).toEqual(['rejected', 'fulfilled']);

  await fence.claim(token(10));
  for (const one of sharers) {
    await expect(fence.fencedUpdate(one, DEPOSIT)).rejects.toMatchObject({ ...STALE, current: 10 });
    await expect(fence.claim(one)).rejects.toMatchObject({ ...STALE, current: 10 });
  }
  expect(await balance()).toBe(4);
});

const SUCCESSIONS = [
  ['a sharer after a writer', token(1), sharer(2)],
  ['a sharer after a writer of several keys', token(1, ['a', 'account:1']), sharer(2)],
  ['a writer after a sharer', sharer(1), token(2)],
  ['a writer of several keys after a permit', permitHolder(1, [3]), token(2, ['a', 'account:1'])],
  ["a permit's next holder", permitHolder(1, [0, 1]), permitHolder(2, [1, 2])],
];

test.each(SUCCESSIONS)('%s waits for the open transaction, or evicts it', async (_, older, newer) => {
  const { url, fence, hold, untilWaiting, balance } = await postgres.openBank({ graceMs: Infinity });
  const [finishing, frozen] = [await hold(older), await hold(older)];
  await finishing.query(DEPOSIT);
  const seen = fence.claim(newer, LONG).then(() => balance());
  await untilWaiting();
  await finishing.query('commit');
  await frozen.query(DEPOSIT);
  await connect(url, { graceMs: 0 }).fence.claim(newer);
  expect(await seen).toBe(1);
  await expect(commit(frozen)).rejects.toThrow();
  await expect(fence.fencedUpdate(older, DEPOSIT)).rejects.toMatchObject(STALE);
});

test('sharers that waited together for a writer all get in when it commits', async () => {
  const { url, fence, hold, untilWaiting } = await postgres.openBank({ graceMs: Infinity });
  const writer = await hold(token(1));
  // Longer than the test, as sharers that are in each other's way would get in by giving up their waits.
  const claims = range(10).map((index) =>
    connect(url, { graceMs: Infinity }).fence.claim(sharer(2 + index), { timeoutMs: 600_000 }),
  );
  await untilWaiting(claims.length);
  await commit(writer);
  await Promise.all(claims);
  await expect(fence.claim(token(11))).rejects.toMatchObject({ ...STALE, current: 11 });
});

test("a sharer waits for a writer's claim that has not committed, and is then stale", async () => {
  const { fence, client, untilWaiting } = await postgres.openBank({ graceMs: Infinity });
  await fence.claim(sharer(1));
  const writer = await client();
  await writer.query("begin; select fencing.claim('{account:1}', 10, 'writer')");
  const late = expect(fence.claim(sharer(5), LONG)).rejects.toMatchObject({ ...STALE, current: 10 });
  await Promise.race([untilWaiting(), late]);
  await commit(writer);
  await late;
});

test('two transactions that claim the same sharers in opposite orders do not deadlock', async () => {
  const { fence, client, untilWaiting } = await postgres.openBank();
  await fence.claim(sharer(1));
  const [first, second] = [await client(), await client()];
  await first.query("begin; select fencing.claim_shared('account:1', 2, 'shared:2')");
  const batch = second.query(`select fencing.fence_claim_many(
    '{0,1}', '{account:1,account:1}', '{3,2}', '{shared:3,shared:2}', '{"{}","{}"}', 60000) as refusals`);
  await untilWaiting();
  const finishing = first.query("select fencing.claim_shared('account:1', 3, 'shared:3'); commit");
  const [{ rows }] = await Promise.all([batch, finishing]);
  expect(rows).toEqual([{ refusals: null }]);
});

test('in one batch, each shared token meets the fate that it would meet alone', async () => {
  // With a second connection, a batch that is slow could be overtaken.
  const { fence, hold } = await postgres.openBank({ graceMs: 0, poolConfig: { max: 1 } });
  const earlier = [token(5, ['written', 'beside']), permitHolder(5, [0, 1], 'full'), sharer(5, 'again')];
  for (const one of earlier) await fence.claim(one);
  const frozen = await hold(permitHolder(6, [2], 'full'));
  const winners = [
    ...[sharer(7, 'written'), sharer(6, 'written'), sharer(5, 'again'), token(1, 'other')],
    ...[permitHolder(7, [1], 'full'), permitHolder(8, [2], 'full'), permitHolder(2, [0], 'new')],
  ];
  const stale = [sharer(5, 'written'), permitHolder(4, [0], 'full')];
  const overtaken = permitHolder(1, [0], 'new');
  const claims = await Promise.allSettled([overtaken, ...stale, ...winners].map((one) => fence.claim(one)));

  expect(claims.map(({ reason }) => reason?.code)).toEqual([
    undefined,
    ...stale.map(() => STALE.code),
    ...winners.map(() => undefined),
  ]);
  await expect(commit(frozen)).rejects.toThrow();
  for (const one of winners) await fence.fencedUpdate(one, 'select');
  for (const one of [overtaken, earlier[0], earlier[1], ...stale])
    await expect(fence.fencedUpdate(one, 'select')).rejects.toMatchObject(STALE);
});

test.each(SUCCESSIONS)('%s also stops a guard whose snapshot is older', async (_, older, newer) => {
  const { fence, client } = await postgres.openBank();
  await fence.claim(older);
  const late = await client();
  await late.query('begin isolation level repeatable read; select');
  await fence.claim(newer);
  await expect(fence.guard(older, late)).rejects.toMatchObject({ code: '40001' });
});

test("sharers neither wait for nor evict each other, and a permit's holder evicts only its last", async () => {
  const { fence, hold, client } = await postgres.openBank({ graceMs: 0 });
  const bystanders = [await hold(sharer(5)), await hold(permitHolder(6, [0]))];
  const midClaim = await client();
  await midClaim.query("begin; select fencing.claim_shared('account:1', 8, 'shared:8')");
  const last = await hold(permitHolder(7, [1]));
  await Promise.all(
    [sharer(2), sharer(20), permitHolder(3, [2]), permitHolder(9, [1])].map((t) => fence.claim(t)),
  );
  await expect(commit(last)).rejects.toThrow();
  for (const holder of [...bystanders, midClaim]) expect(await commit(holder)).toBe('COMMIT');
});

test("a claim that waits for a permit's last holder holds up no other sharer", async () => {
  const { fence, admin, hold, untilWaiting } = await postgres.openBank({ graceMs: Infinity });
  const last = await hold(permitHolder(1, [0]));
  const next = fence.claim(permitHolder(2, [0]), LONG);
  await untilWaiting();
  for (const other of [sharer(3), permitHolder(4, [1])]) {
    await admin.fence.claim(other);
    await admin.fence.fencedUpdate(other, DEPOSIT);
  }
  expect(await commit(last)).toBe('COMMIT');
  await next;
});

test('of racing claims for three permits, those that can write never hold a permit twice', async () => {
  const { url } = await postgres.openBank();
  const fences = range(3).map(() => connect(url).fence);
  const wanted = [[0], [1], [2], [0, 1], [1, 2], [0, 2], [0, 1, 2]];
  const holders = range(70).map((n) => permitHolder(1 + ((n * 37) % 70), wanted[n % 7]));
  await Promise.all(
    holders.map((one, n) =>
      fences[n % 3].claim(one, LONG).catch((error) => expect(error).toMatchObject(STALE)),
    ),
  );
  const writes = await Promise.allSettled(holders.map((one) => fences[0].fencedUpdate(one, 'select')));
  const writers = holders.filter((_, n) => writes[n].status === 'fulfilled');
  const held = writers.flatMap((one) => one.permits);
  expect(new Set(held).size).toBe(held.length);
  expect(writers.map((one) => one.value)).toContain(70);
});

test('a holder that loses one permit is stale, and cannot come back with the others', async () => {
  const { fence } = await postgres.openBank();
  await fence.claim(permitHolder(5, range(1000)));
  await fence.fencedUpdate(permitHolder(5, range(1000).reverse()), DEPOSIT);
  await fence.claim(permitHolder(6, [999]));
  await expect(fence.claim(permitHolder(4, [999]))).rejects.toMatchObject({ ...STALE, current: 6 });
  for (const old of [permitHolder(5, range(1000)), permitHolder(5, [0])]) {
    await expect(fence.fencedUpdate(old, DEPOSIT)).rejects.toMatchObject(STALE);
    await expect(fence.claim(old)).rejects.toMatchObject(STALE);
  }
});

test("1,000 sharers of one key share commits, and a claim reads none of the others' rows", async () => {
  const { fence, rows, client } = await postgres.openBank();
  await Promise.all(range(1000).map((n) => fence.claim(sharer(1000 - n), LONG)));
  const [{ commits }] = await rows(
    'select count(distinct xmin::text)::int as commits from fencing.fence_shares',
  );
  expect(commits).toBeLessThan(20);

  const own = await client();
  const rowsRead = async () => {
    const sql = `select (seq_tup_read + idx_tup_fetch)::int as n from pg_stat_xact_user_tables where relname = 'fence_shares'`;
    return (await own.query(sql)).rows[0].n;
  };
  await own.query('begin');
  const before = await rowsRead();
  await own.query("select fencing.claim_shared('account:1', 500, 'shared:one more')");
  await own.query("select fencing.guard_shared('account:1', 500, 'shared:one more')");
  expect((await rowsRead()) - before).toBeLessThan(10);
});

test('a batch of permits reads only its own rows, although it was planned for empty tables', async () => {
  const { client } = await postgres.openBank();
  const own = await client();
  const claimPermits = (first: number, count: number, value: number) =>
    own.query(
      `select fencing.fence_claim_many(array_agg(n), array_agg('key:' || n + $1), array_agg($3::bigint),
         array_agg('permit:' || $3), array_agg('{0}'::text), 60000) from generate_series(0, $2 - 1) n`,
      [first, count, value],
    );
  const rowsRead = async () => {
    const sql = 'select sum(seq_tup_read + idx_tup_fetch)::int as n from pg_stat_xact_user_tables';
    return (await own.query(sql)).rows[0].n;
  };
  for (const batch of range(25)) await claimPermits(batch * 40, 40, 1);
  await own.query('begin');
  const before = await rowsRead();
  await claimPermits(995, 10, 2);
  expect((await rowsRead()) - before).toBeLessThan(100);
});

test('prune deletes idle shares while others write, and reopens nothing', async () => {
  const { fence, rows, hold } = await postgres.openBank();
  const hour = { olderThanMs: 3_600_000 };
  await fence.claim(token(1));
  for (const one of [sharer(2), sharer(9), permitHolder(8, [0])]) await fence.claim(one);
  const guarding = await hold(sharer(3));
  await rows("update fencing.fence_shares set claimed_at = now() - interval '2 hours'");
  await fence.fencedUpdate(sharer(2), DEPOSIT);
  expect([await fence.prune({ ...hour, dryRun: true }), await fence.prune(hour)]).toEqual([2, 2]);
  for (const kept of [sharer(2), sharer(3)]) await fence.fencedUpdate(kept, DEPOSIT);
  await expect(fence.fencedUpdate(sharer(9), DEPOSIT)).rejects.toMatchObject(STALE);
  await expect(fence.claim(token(9))).rejects.toMatchObject({ ...STALE, current: 9 });
  await expect(fence.claim(permitHolder(7, [0]))).rejects.toMatchObject({ ...STALE, current: 8 });

  await guarding.query('commit');
  expect(await fence.prune({ olderThanMs: 0 })).toBe(2);
  for (const table of ['shares', 'shared_keys', 'permits', 'writes']) {
    expect(await rows(`select from fencing.fence_${table}`), table).toEqual([]);
  }
  for (const old of [token(1), sharer(9)]) await expect(fence.claim(old)).rejects.toMatchObject(STALE);
});

test('a shared token with a field dropped or changed is refused, in TypeScript and in SQL', async () => {
  const { fence, rows } = await postgres.openBank();
  const [share, permit] = [sharer(5), permitHolder(6, [0, 1])];
  await Promise.all([fence.claim(share), fence.claim(permit)]);
  const altered = [
    { ...share, mode: undefined },
    { ...share, mode: 'exclusive' },
    { ...share, permits: [0] },
    { ...share, keys: ['account:1', 'other'] },
    { ...permit, mode: undefined },
    { ...token(7), mode: 'shared' },
    ...[undefined, [], [0, 0], [1000], [-1], [0.5], '0'].map((permits) => ({ ...permit, permits })),
  ];
  for (const one of altered) {
    await expect(fence.claim(one)).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
    await expect(fence.fencedUpdate(one, DEPOSIT)).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' });
  }
  await expect(fence.fencedUpdate({ ...permit, permits: [0] }, DEPOSIT)).rejects.toMatchObject(STALE);

  const calls = [
    "guard('{account:1}', 5, 'shared:5')",
    "guard('{account:1}', 6, 'permit:6')",
    "claim('{account:1}', 9, 'shared:9')",
    "evict('{account:1}', 9, 'shared:9', 'infinity')",
    "fence_try_claims('{0}', '{new}', '{9}', '{shared:9}', 1000)",
    "guard_shared('account:1', 6, 'permit:6')",
    "claim_shared('account:1', 9, 'permit:9')",
    "claim_shared('account:1', 9, 'permit:9', '{1000}')",
    "claim_shared('account:1', 9, 'owner')",
  ];
  for (const call of calls)
    await expect(rows(`select fencing.${call}`), call).rejects.toMatchObject({ code: '22023' });
});

test('a protected table lets sharers write only if it allows them, and only their own key', async () => {
  const { fence, balance } = await postgres.openBank();
  const table = { table: 'accounts', key: ['account:', { column: 'id' }] };
  const unguarded = { code: 'UNGUARDED_WRITE' };
  const sharers = [sharer(1), permitHolder(2, [0])];
  await Promise.all(sharers.map((one) => fence.claim(one)));
  await fence.protect(table);
  for (const one of sharers) await expect(fence.fencedUpdate(one, DEPOSIT)).rejects.toMatchObject(unguarded);

  await fence.protect({ ...table, allowShared: true });
  expect(await fence.protectedTables()).toMatchObject([{ allowShared: true }]);
  for (const one of sharers) await fence.fencedUpdate(one, DEPOSIT);
  await expect(fence.fencedUpdate(sharer(1), 'delete from accounts')).rejects.toMatchObject(unguarded);
  await fence.claim(token(3));
  await fence.fencedUpdate(token(3), DEPOSIT);
  expect(await balance()).toBe(3);
});
