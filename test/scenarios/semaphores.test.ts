import { beforeEach, expect, test } from 'vitest';
import { PATIENT, writesUnder } from '../support/kinds.ts';
import { aborted, connectedLocker, found, proxiesTo, untilAnswering } from '../support/lockers.ts';
import { useServers } from '../support/processes.ts';
import { disconnect } from '../support/rivals.ts';

const { servers, newLocker, newBank } = useServers(3);
const countWritten = (outcomes) => outcomes.filter((outcome) => outcome === 'written').length;

beforeEach(() => found(servers.nodes));

/** Three lockers, each of which cannot reach another one of the three nodes. */
function partitionedLockers(options) {
  const lockers = servers.nodes.map(async (_, unreachable) => {
    const proxies = await proxiesTo(servers.nodes);
    const locker = await connectedLocker(proxies, options);
    disconnect([proxies[unreachable]]);
    await untilAnswering(locker, 2);
    return locker;
  });
  return Promise.all(lockers);
}

test('lockers that each reach another two of three nodes never make three holders at limit 2', async () => {
  const { fence } = await newBank();
  const [a, b, c] = await partitionedLockers({ fence, ...PATIENT, timeoutMs: 1000 });
  const keys = Array.from({ length: 30 }, (_, i) => `triangle ${i}`);
  const outcomes = keys.map(async (key) => {
    const first = await a.acquireFenced(key, { limit: 2 });
    const second = await b.acquireFenced(key, { limit: 2 });
    // Each of its nodes has seen only one of those, so counting holders on each node would let it in.
    const third = await c.tryAcquireFenced(key, { limit: 2, waitMs: 1000 });
    return [third, ...(await writesUnder(fence, first, second))];
  });
  expect(await Promise.all(outcomes)).toEqual(keys.map(() => [null, 'written', 'written']));
});

test('of holders that were cut off and their successors, no more than the limit can write', async () => {
  const { fence } = await newBank();
  const proxies = await proxiesTo(servers.nodes);
  const [cutOff, other] = [await connectedLocker(proxies, { fence }), newLocker({ fence, ...PATIENT })];
  const lease = { limit: 3, ttlMs: 1500, autoExtend: true };
  const old = [
    await cutOff.acquireFenced('three', { ...lease, weight: 2 }),
    await cutOff.acquireFenced('three', lease),
  ];
  disconnect(proxies);
  await Promise.all(old.map(({ signal }) => aborted(signal)));

  const successors = [];
  for (let i = 0; i < 3; i++) {
    successors.push(await other.acquireFenced('three', { limit: 3 }));
    const tokens = [...old, ...successors];
    const outcomes = await writesUnder(fence, ...tokens);
    const writing = tokens.filter((_, index) => outcomes[index] === 'written');
    expect(writing).toEqual(expect.arrayContaining(successors));
    expect(writing.flatMap(({ permits }) => permits).length).toBeLessThanOrEqual(3);
  }
  expect(await writesUnder(fence, ...old)).toEqual(['STALE_TOKEN', 'STALE_TOKEN']);
});

test('however many tokens a semaphore has issued, no more than the limit can write', async () => {
  const { fence } = await newBank();
  const lockers = [0, 1, 2].map(() => newLocker({ fence, ...PATIENT }));
  const tokens = await Promise.all(
    Array.from({ length: 60 }, (_, i) => lockers[i % 3].withFenced('issued', { limit: 3 }, (token) => token)),
  );
  expect(countWritten(await writesUnder(fence, ...tokens))).toBe(3);
});

test.each([
  [2, 4],
  [4, 2],
])(
  'while a deploy changes the limit from %i to %i, the larger holds and a writer excludes all',
  async (from, to) => {
    const { fence } = await newBank();
    const key = `deploy ${from}`;
    const [oldCode, newCode] = [0, 1].map(() => newLocker({ fence, ...PATIENT }));
    const tokens = [];
    for (let i = 0; i < 5; i++) tokens.push(await oldCode.tryAcquireFenced(key, { limit: from }));
    for (let i = 0; i < 5; i++) tokens.push(await newCode.tryAcquireFenced(key, { limit: to }));
    const held = tokens.filter(Boolean);
    expect(await writesUnder(fence, ...held)).toEqual(Array(4).fill('written'));

    // The permit that only the larger limit has keeps a writer out like any other.
    const last = held.find(({ permits }) => permits[0] === 3);
    await Promise.all(held.filter((token) => token !== last).map((token) => token.release()));
    expect(await newCode.tryAcquireFenced(key)).toBeNull();
    await last.release();
    await newCode.acquireFenced(key);
    expect(await writesUnder(fence, ...held)).toEqual(Array(4).fill('STALE_TOKEN'));
  },
);
