// What an operator, a hand-over or a restart does to each kind of lock, as the fence sees it.
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { until } from '../servers/index.ts';
import { KINDS, PATIENT, writesUnder } from '../support/kinds.ts';
import { aborted } from '../support/lockers.ts';
import { useServers } from '../support/processes.ts';
import { RECOVERY_MS, untilGranting } from '../support/rivals.ts';

const { servers, newLocker, newBank } = useServers(3);
const twoLockers = (fence) => [0, 1].map(() => newLocker({ fence, ...PATIENT, recoveryMs: RECOVERY_MS }));

/** A bank, a locker that holds the key twice in the given way, and another locker. */
async function twoHolders(key, kind) {
  const bank = await newBank();
  const [locker, other] = twoLockers(bank.fence);
  const tokens = [await locker.acquireFenced(key, KINDS[kind]), await locker.acquireFenced(key, KINDS[kind])];
  return { ...bank, locker, other, tokens };
}

describe.each(['shared', 'permit'])('a %s lock', (kind) => {
  test('is adopted with its token, and leaves the other holder alone', async () => {
    const key = `adopted ${kind}`;
    const { fence, other, tokens } = await twoHolders(key, kind);
    const adopted = await other.adopt(JSON.stringify(tokens[0]));
    expect(await tokens[0].release()).toBe(false);
    expect(await writesUnder(fence, adopted, JSON.stringify(adopted), tokens[1])).toEqual(
      Array(3).fill('written'),
    );
    expect(await tokens[1].release()).toBe(true);
    expect(await other.tryAcquireFenced(key)).toBeNull();
    await adopted.extend();
    expect(await adopted.release()).toBe(true);
    await other.acquireFenced(key);
    expect(await writesUnder(fence, adopted)).toEqual(['STALE_TOKEN']);
  });

  test('is broken for all its holders, who can write no more', async () => {
    const key = `forced ${kind}`;
    const { fence, other, tokens } = await twoHolders(key, kind);
    expect(await other.forceRelease(key)).toBe(true);
    expect(await writesUnder(fence, ...tokens)).toEqual(['STALE_TOKEN', 'STALE_TOKEN']);
    expect(await other.inspect(key)).toMatchObject({ state: 'free' });
  });

  test('is broken for one owner, and the other goes on writing', async () => {
    const key = `one forced ${kind}`;
    const { fence, other, tokens } = await twoHolders(key, kind);
    const [forced, spared] = tokens;
    expect(await other.forceRelease(key, { owner: forced.owner })).toBe(true);
    expect(await writesUnder(fence, spared)).toEqual(['written']);
    // A plain share keeps no other sharer out, so it is left for the next exclusive token to shut out.
    expect(await writesUnder(fence, forced)).toEqual([kind === 'permit' ? 'STALE_TOKEN' : 'written']);
    expect(await aborted(forced.signal)).toMatchObject({ code: 'LOCK_LOST' });
    await spared.extend();
    expect((await other.inspect(key)).holders).toMatchObject([{ owner: spared.owner }]);

    expect(await other.forceRelease(key, { owner: spared.owner })).toBe(true);
    expect(await writesUnder(fence, ...tokens)).toEqual(['STALE_TOKEN', 'STALE_TOKEN']);
  });

  test('is not reopened by prune, which spares the holder that is writing', async () => {
    const key = `pruned ${kind}`;
    const { fence, admin, other, tokens } = await twoHolders(key, kind);
    const [idle, writing] = tokens;
    await idle.release();
    await fence.fencedTransaction(writing, () =>
      until('a pruned token', async () => (await admin.fence.prune({ olderThanMs: 1 })) > 0),
    );
    expect(await writesUnder(fence, idle, writing)).toEqual(['STALE_TOKEN', 'written']);
    const next = await other.acquireFenced(key, KINDS[kind]);
    expect(await writesUnder(fence, next, writing)).toEqual(['written', 'written']);

    await Promise.all([next.release(), writing.release()]);
    const writer = await other.withFenced(key, (token) => token);
    await until('a pruned key', async () => (await fence.prune({ olderThanMs: 1 })) > 0);
    const last = await other.acquireFenced(key, KINDS[kind]);
    expect(await writesUnder(fence, last, writer, next, ...tokens)).toEqual([
      'written',
      ...Array(4).fill('STALE_TOKEN'),
    ]);
  });
});

test.each([
  { kind: 'shared', whose: 'all', options: () => ({}) },
  { kind: 'permit', whose: 'all', options: () => ({}) },
  { kind: 'permit', whose: 'one', options: ({ owner }) => ({ owner }) },
])(
  'forceRelease of $whose shuts a $kind token out while new sharers keep coming',
  async ({ kind, whose, options }) => {
    const key = `crowded ${kind} ${whose}`;
    const { fence } = await newBank();
    const [locker, operator] = twoLockers(fence);
    let isOver = false;
    const visitors = Array.from({ length: whose === 'all' ? 8 : 1 }, async () => {
      while (!isOver) await locker.withFenced(key, KINDS.shared, () => sleep(2));
    });
    onTestFinished(async () => {
      isOver = true;
      await Promise.all(visitors);
    });
    for (let i = 0; i < 10; i++) {
      const token = await locker.acquireFenced(key, KINDS[kind]);
      expect(await operator.forceRelease(key, options(token))).toBe(true);
      expect(await writesUnder(fence, token)).toEqual(['STALE_TOKEN']);
    }
  },
);

test('sharers, permits, an adopted permit, a leader and a minimum hold outlive a restart of all nodes', async () => {
  const { fence, locker, other, tokens: sharers } = await twoHolders('readers', 'shared');
  const permits = [
    await locker.acquireFenced('pool', { limit: 3, weight: 2 }),
    await locker.adopt(JSON.stringify(await other.acquireFenced('pool', { limit: 3 }))),
  ];
  await locker.withFenced('tick', { minHoldMs: 600_000 }, () => {});
  const terms = [];
  const resign = new AbortController();
  const leading = locker.lead('leader', { signal: resign.signal }, async (token) => {
    terms.push(token);
    await aborted(token.signal);
  });
  await until('a leader', () => terms[0]);

  await Promise.all(servers.nodes.map((node) => node.restart()));
  await untilGranting(other);

  for (const key of ['readers', 'pool', 'tick', 'leader'])
    expect(await other.tryAcquireFenced(key), key).toBeNull();
  expect(await other.tryAcquireFenced('pool', { limit: 3 })).toBeNull();
  const tokens = [...sharers, ...permits, await other.acquireFenced('readers', KINDS.shared)];
  expect(await writesUnder(fence, ...tokens, ...terms)).toEqual(Array(6).fill('written'));
  expect(await Promise.all(tokens.map((token) => token.release()))).toEqual(Array(5).fill(true));
  resign.abort();
  await leading;

  for (const key of ['readers', 'pool', 'leader']) await other.acquireFenced(key);
  expect(await writesUnder(fence, ...tokens, ...terms)).toEqual(Array(6).fill('STALE_TOKEN'));
});

test('forceRelease ends a minimum hold, and its locker does not put it back', async () => {
  const { fence } = await newBank();
  const [job, operator] = twoLockers(fence);
  const token = await job.withFenced('nightly', { minHoldMs: 600_000 }, (token) => token);
  expect(await operator.forceRelease('nightly', { owner: token.owner })).toBe(true);
  expect(await writesUnder(fence, token)).toEqual(['STALE_TOKEN']);
  await job.acquireFenced('nightly');
});
