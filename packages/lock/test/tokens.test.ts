import { expect, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { failure } from '../../../test/support/failure.ts';
import {
  COUNTERS,
  connectedLocker,
  freshKey,
  lockerOn,
  OWN_KEYS,
  onAll,
  proxiesTo,
  shiftClock,
  untilOnAll,
  useNodes,
} from '../../../test/support/lockers.ts';

const nodes = useNodes(5);
const three = () => nodes.slice(0, 3);

const YEAR_MS = 365 * 86_400_000;
/** Above any proposal in these tests, so that the clock cannot hide a broken counter. */
const HIGH = 4e15;

async function cycle(locker, keys) {
  const token = await locker.acquireFenced(keys);
  await token.release();
  return token.value;
}

/** A fence that, like the real one, accepts only a rising token. */
function memoryFence(start = {}) {
  const current = new Map(Object.entries(start));
  return {
    current,
    async claim({ keys, value }) {
      const highest = Math.max(...keys.map((key) => current.get(key) ?? 0));
      if (value <= highest)
        throw Object.assign(new Error('stale'), { code: 'STALE_TOKEN', current: highest });
      for (const key of keys) current.set(key, value);
    },
  };
}

test.each([
  { counters: [200, 0, 0], majorities: ['01', '12', '02', '12', '01'] },
  { counters: [900, 0, 50, 0], majorities: ['012', '123', '023', '123'] },
  { counters: [900, 0, 50, 0, 7], majorities: ['012', '234', '134', '034', '123'] },
])('tokens rise over rotating majorities from counters $counters with the clock far behind', async (run) => {
  shiftClock(-30 * YEAR_MS);
  const used = nodes.slice(0, run.counters.length);
  await Promise.all(used.map((node, i) => node.call('ZADD', COUNTERS, HIGH + run.counters[i], 'lock:a')));
  const locker = await connectedLocker(used);
  let last = HIGH + run.counters[0];
  for (const majority of run.majorities) {
    const others = used.filter((_, i) => !majority.includes(`${i}`));
    await onAll(others, 'SET', 'lock:a', 'other', 'PX', 60_000);
    const value = await cycle(locker, 'a');
    expect(value).toBeGreaterThan(last);
    last = value;
    await locker.inspect('a');
    await onAll(others, 'DEL', 'lock:a');
  }
});

/** Stops an acquisition between its grants, on nodes 0 and 1, and its raise of node 1. */
async function stoppedBeforeRaise() {
  shiftClock(-30 * YEAR_MS);
  const proxies = await proxiesTo(three());
  const locker = await connectedLocker(proxies);
  await nodes[0].call('ZADD', COUNTERS, HIGH + 10, 'lock:a');
  await nodes[1].call('ZADD', COUNTERS, HIGH, 'lock:a');
  await nodes[2].call('SET', 'lock:a', 'other', 'PX', 60_000);
  proxies[1].stall('replies');
  const attempt = locker.tryAcquireFenced('a');
  await untilOnAll([nodes[1]], 1, 'EXISTS', 'lock:a');
  return () => {
    proxies[1].resume();
    return attempt;
  };
}

test('a node whose key has passed to another owner does not agree to a raise', async () => {
  const proceed = await stoppedBeforeRaise();
  await nodes[1].call('SET', 'lock:a', 'successor', 'PX', 60_000);
  expect(await proceed()).toBeNull();
});

test('a node whose counter has passed the token does not agree to a raise', async () => {
  const proceed = await stoppedBeforeRaise();
  // As after another owner's token, and then a repeat of this owner's request.
  await nodes[1].call('ZADD', COUNTERS, HIGH + 50, 'lock:a');
  expect((await proceed()).value).toBeGreaterThan(HIGH + 50);
});

test('tokens rise after their counter is trimmed, and the counters stay bounded', async () => {
  const locker = await connectedLocker(nodes.slice(0, 1));
  const first = await cycle(locker, 'a');
  for (let round = 0; round < 25; round++) {
    await Promise.all(Array.from({ length: 1000 }, () => cycle(locker, freshKey())));
  }
  expect(await nodes[0].call('ZSCORE', COUNTERS, 'lock:a')).toBeNull();
  const counters = await nodes[0].call('ZCARD', COUNTERS);
  expect(counters).toBeGreaterThanOrEqual(20_000);
  expect(counters).toBeLessThanOrEqual(20_040);
  expect((await nodes[0].call('KEYS', '*')).sort()).toEqual(OWN_KEYS);
  shiftClock(-30 * YEAR_MS);
  expect(await cycle(locker, 'a')).toBeGreaterThan(first);
});

test('a token for several keys is above the last of each, and below the next of each', async () => {
  shiftClock(-30 * YEAR_MS);
  await onAll(nodes, 'ZADD', COUNTERS, 0, '', HIGH, 'lock:b');
  const locker = await connectedLocker(nodes);
  const both = await cycle(locker, ['a', 'b']);
  expect(both).toBeGreaterThan(HIGH);
  expect(await cycle(locker, 'a')).toBeGreaterThan(both);
});

test('tokens rise by the clock after every node restarts empty', async () => {
  const locker = await connectedLocker(three(), { recoveryMs: 100 });
  const first = await cycle(locker, 'a');
  await Promise.all(three().map((node) => node.restart()));
  expect(await cycle(locker, 'a')).toBeGreaterThan(first);
});

test('a fence that is ahead of Redis lifts its own key, and no other', async () => {
  const fence = memoryFence({ a: HIGH });
  const locker = await connectedLocker(nodes, { fence });
  const token = await locker.tryAcquireFenced('a');
  expect(token.value).toBeGreaterThan(HIGH);
  expect(fence.current.get('a')).toBe(token.value);
  expect(await cycle(locker, 'b')).toBeLessThan(HIGH);
});

test('one token from a clock that is years ahead does not spread from an empty node to other keys', async () => {
  const locker = await connectedLocker(nodes);
  const clock = shiftClock(20 * YEAR_MS);
  const early = await cycle(locker, 'a');
  clock.mockRestore();
  expect(await cycle(locker, 'b')).toBeLessThan((Date.now() + 1000) * 1000);
  expect(await cycle(locker, 'a')).toBeGreaterThan(early);
});

test('a token is above every attached fence, and claimed in each', async () => {
  const fences = [memoryFence({ a: HIGH }), memoryFence({ a: HIGH + 500 }), memoryFence()];
  const value = await cycle(lockerOn(nodes, { fence: fences }), 'a');
  expect(value).toBeGreaterThan(HIGH + 500);
  expect(fences.map(({ current }) => current.get('a'))).toEqual([value, value, value]);
});

test("a fence's failure reaches the caller, and frees the key", async () => {
  const down = new Error('storage is down');
  const locker = await connectedLocker(nodes, { fence: { claim: () => Promise.reject(down) } });
  expect(await failure(locker.acquireFenced('a'))).toBe(down);
  await untilOnAll(nodes, 0, 'EXISTS', 'lock:a');
});

test('the last safe integer is issued exactly, and the next is refused', async () => {
  await onAll(nodes, 'ZADD', COUNTERS, 0, '', Number.MAX_SAFE_INTEGER - 1, 'lock:a');
  const locker = await connectedLocker(nodes, { fence: memoryFence({ b: Number.MAX_SAFE_INTEGER }) });
  expect(await cycle(locker, 'a')).toBe(Number.MAX_SAFE_INTEGER);
  expect(await failure(locker.acquireFenced('a'))).toMatchObject({ code: 'TOKENS_EXHAUSTED' });
  expect(await failure(locker.acquireFenced('b'))).toMatchObject({ code: 'TOKENS_EXHAUSTED' });
});

test('a renewal brings the counter back to a node that restarted empty', async () => {
  const locker = await connectedLocker(three());
  const token = await locker.acquireFenced('a');
  await nodes[0].restart();
  await until('the counter', async () => {
    await token.extend();
    return Number(await nodes[0].call('ZSCORE', COUNTERS, 'lock:a')) === token.value;
  });
  expect(await nodes[0].call('GET', 'lock:a')).toBe(token.owner);
});

test('a node that cannot move the counter does not take the key', async () => {
  await nodes[0].call('ACL', 'SETUSER', 'app', 'on', '>secret', '~*', '+@all', '-zadd', '-del');
  const locker = lockerOn([nodes[0].url.replace('//', '//app:secret@')]);
  expect(await failure(locker.tryAcquireFenced('a'))).toMatchObject({ code: 'NO_QUORUM' });
  expect(await nodes[0].call('EXISTS', 'lock:a')).toBe(0);
});
