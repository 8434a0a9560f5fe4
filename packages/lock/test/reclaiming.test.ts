import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import {
  COUNTERS,
  connectedLocker,
  lockerOn,
  onAll,
  proxiesTo,
  scriptCalls,
  untilOnAll,
  useNodes,
} from '../../../test/support/lockers.ts';

const nodes = useNodes(3);

test('a lease that two calls extended at once is reclaimed for as long as the longer asked', async () => {
  const locker = await connectedLocker(nodes);
  const token = await locker.acquireFenced('a', { ttlMs: 1000 });
  await Promise.all([token.extend(60_000), token.extend()]);
  await until('the shorter to be over', () => token.remainingMs < 58_000);
  await onAll(nodes, 'FLUSHALL');
  await untilOnAll(nodes, 1, 'EXISTS', 'lock:a');
  expect(await token.release()).toBe(true);
});

test('a key that minHoldMs keeps is put back on nodes that forgot just before its lease began', async () => {
  const flushing = {
    async claim() {
      await onAll(nodes, 'FLUSHALL');
      await locker.inspect('a');
    },
  };
  const locker = await connectedLocker(nodes, { fence: flushing });
  await locker.withFenced('a', { minHoldMs: 60_000 }, () => {});
  await untilOnAll(nodes, 1, 'EXISTS', 'lock:a');
});

test.each([1, 2])(
  'a lease is reclaimed from %i earlier sharers in a snapshot that has no counter for them',
  async (count) => {
    const locker = await connectedLocker(nodes);
    const sharers = [];
    while (sharers.length < count)
      sharers.push(await locker.acquireFenced('a', { mode: 'shared', ttlMs: 60_000 }));
    await locker.inspect('a');
    const shared = await nodes[0].call('GET', 'lock:a');
    for (const sharer of sharers) await sharer.release();
    const token = await locker.acquireFenced('a', { ttlMs: 60_000 });
    await token.extend();

    const goBack = "redis.call('FLUSHALL') redis.call('SET', KEYS[1], ARGV[1], 'PX', 60000)";
    await onAll(nodes, 'EVAL', goBack, 1, 'lock:a', shared);
    await token.extend();
    expect(await locker.inspect('a')).toMatchObject({ owner: token.owner });
  },
);

test('a recovery counts from when its mark is there, not from the look that found none', async () => {
  const [slow, away] = await proxiesTo(nodes.slice(0, 2));
  // This keeps the blank node from being founded.
  away.refuse();
  const client = new Redis(slow.url);
  onTestFinished(() => client.disconnect());
  await client.ping();
  slow.stall('replies');
  const callsBefore = await scriptCalls(nodes[0]);
  const locker = lockerOn([client, away], { recoveryMs: 2000, timeoutMs: 60_000 });
  await until('the look', async () => (await scriptCalls(nodes[0])) > callsBefore);

  // Meanwhile the node could be founded, grant a lease, and be flushed.
  const lookedAt = Date.now();
  await until('a recovery to have passed', () => Date.now() > lookedAt + 2000);
  slow.resume();
  expect((await locker.inspect('a')).nodes[0].recoveringMs).toBeGreaterThan(0);
});

test("an adopted lease is reclaimed from a snapshot that has its giver, and a failed attempt's counter", async () => {
  const [giver, adopter] = [await connectedLocker(nodes), await connectedLocker(nodes)];
  const given = await giver.acquireFenced('a', { ttlMs: 60_000 });
  const token = await adopter.adopt(JSON.stringify(given), { ttlMs: 60_000 });
  await adopter.inspect('a');

  const snapshot = `
    redis.call('FLUSHALL')
    redis.call('SET', 'lock:a', ARGV[1], 'PX', 60000)
    redis.call('ZADD', ARGV[2], ARGV[3], 'lock:a')`;
  await onAll(nodes, 'EVAL', snapshot, 0, given.owner, COUNTERS, given.value + 1);
  await token.extend();
  expect(await token.release()).toBe(true);
});
