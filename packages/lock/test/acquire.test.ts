import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { failure } from '../../../test/support/failure.ts';
import {
  COUNTERS,
  commandCalls,
  connectedLocker,
  freshKey,
  lockerOn,
  onAll,
  proxiesTo,
  scriptCalls,
  untilOnAll,
  useNodes,
} from '../../../test/support/lockers.ts';

const nodes = useNodes(5);

describe.each([1, 3, 4, 5])('with %i nodes', (count) => {
  test('a key has one holder at a time, and its tokens rise', async () => {
    const [a, b] = [lockerOn(nodes.slice(0, count)), lockerOn(nodes.slice(0, count))];
    const first = await a.acquireFenced('account:42');
    expect(await b.tryAcquireFenced('account:42')).toBeNull();
    expect(await a.tryAcquireFenced('account:42')).toBeNull();
    expect(await first.release()).toBe(true);
    expect((await b.acquireFenced('account:42')).value).toBeGreaterThan(first.value);
  });

  test('racing lockers never overlap', async () => {
    const values = [];
    let holders = 0;
    const work = async ({ value }) => {
      expect(++holders).toBe(1);
      values.push(value);
      await new Promise(setImmediate);
      holders--;
    };
    const lockers = [1, 2, 3].map(() => lockerOn(nodes.slice(0, count), { waitMs: 25_000 }));
    await Promise.all(lockers.flatMap((l) => Array.from({ length: 20 }, () => l.withFenced('hot', work))));
    expect(values).toEqual([...new Set(values)].sort((x, y) => x - y));
    expect(values).toHaveLength(60);
  });
});

test('a token is its keys, value and owner, and `await using` releases it', async () => {
  const { acquireFenced } = await connectedLocker(nodes);
  {
    await using token = await acquireFenced('a');
    expect(JSON.parse(JSON.stringify(token))).toEqual({
      keys: ['a'],
      value: token.value,
      owner: token.owner,
    });
    expect(Number.isSafeInteger(token.value)).toBe(true);
    await untilOnAll(nodes, token.owner, 'GET', 'lock:a');
    expect(await nodes[0].call('PTTL', 'lock:a')).toBeGreaterThan(5000);
  }
  await untilOnAll(nodes, 0, 'EXISTS', 'lock:a');
});

test("one tick's acquisitions are one script call on a node, and large ticks are split", async () => {
  const locker = await connectedLocker(nodes.slice(0, 1));
  // The polls of the mark, which come at any time, use EVAL.
  const batches = () => commandCalls(nodes[0], 'evalsha');
  const callsFor = async (count) => {
    const before = await batches();
    await Promise.all(Array.from({ length: count }, () => locker.acquireFenced(freshKey())));
    return (await batches()) - before;
  };
  expect(await callsFor(60)).toBe(1);
  expect(await callsFor(1280)).toBeGreaterThanOrEqual(10);
});

test('no token is returned when replies take longer than the lease', async () => {
  const proxies = await proxiesTo(nodes);
  const locker = await connectedLocker(proxies);
  for (const proxy of proxies) proxy.delay(150, 'replies');
  const error = await failure(locker.acquireFenced('a', { ttlMs: 100, waitMs: 400 }));
  expect(error).toMatchObject({ code: 'LOCK_LOST', reason: 'too-slow' });
});

test('an attempt that wins only a minority cleans up, and does not block the next', async () => {
  await onAll(nodes.slice(0, 3), 'SET', 'lock:a', 'other', 'PX', 60_000);
  const locker = await connectedLocker(nodes);
  expect(await locker.tryAcquireFenced('a')).toBeNull();
  await untilOnAll(nodes.slice(3), 0, 'EXISTS', 'lock:a');
  await nodes[0].call('DEL', 'lock:a');
  expect(await locker.tryAcquireFenced('a')).not.toBeNull();
});

test('a 2-2 vote ends, and the wait succeeds once it can', async () => {
  const four = nodes.slice(0, 4);
  await onAll(four.slice(0, 2), 'SET', 'lock:a', 'other', 'PX', 60_000);
  const locker = await connectedLocker(four);
  expect(await locker.tryAcquireFenced('a')).toBeNull();
  const waiting = locker.acquireFenced('a');
  await nodes[0].call('PEXPIRE', 'lock:a', 100);
  expect(await (await waiting).release()).toBe(true);
});

test('a vote of yes, no and silence ends, and is undone on the silent node too', async () => {
  const proxies = await proxiesTo(nodes.slice(0, 3));
  const locker = await connectedLocker(proxies);
  await nodes[1].call('SET', 'lock:a', 'other', 'PX', 60_000);
  proxies[2].stall('replies');
  const attempt = locker.tryAcquireFenced('a');
  await until('the unheard grant', () => nodes[2].call('EXISTS', 'lock:a'));
  expect(await attempt).toBeNull();
  await untilOnAll([nodes[0], nodes[2]], 0, 'EXISTS', 'lock:a');
});

test.each([
  'späť 🔑 鍵',
  `it's "quoted" \\`,
  '{braces}:{}',
  ' spaces \t\r\n',
  '%s %d ]] --',
  'counters',
  'line',
  '\u0001',
  '__proto__',
  'x'.repeat(1024),
])('the key %j locks, waits and inspects like any other', async (key) => {
  const [a, b] = [lockerOn(nodes), lockerOn(nodes)];
  const first = await a.acquireFenced(key);
  const waiting = b.acquireFenced(key);
  await until('the waiter', async () => (await a.inspect(key)).waiters === 1);
  await first.release();
  const second = await waiting;
  expect(second.keys).toEqual([key]);
  await until(
    'a counter',
    async () => Number(await nodes[0].call('ZSCORE', COUNTERS, `lock:${key}`)) >= first.value,
  );
});

test('a key that also holds data can be locked, and the data is untouched', async () => {
  await onAll(nodes, 'SET', 'user:1', 'data');
  await (await lockerOn(nodes).acquireFenced('user:1')).release();
  expect(await nodes[0].call('GET', 'user:1')).toBe('data');
});

test.each([
  ['SET', 'user:1', 'data'],
  ['HSET', 'user:1', 'name', 'data'],
])('without a prefix, data from %s is an error that spares the data and the batch', async (...write) => {
  await onAll(nodes, ...write);
  const locker = await connectedLocker(nodes, { prefix: '' });
  const [error, neighbour] = await Promise.all([
    failure(locker.acquireFenced('user:1')),
    locker.acquireFenced('b'),
  ]);
  expect(error).toMatchObject({ code: 'INVALID_ARGUMENT', message: expect.stringMatching(/user:1.*no TTL/) });
  expect(await neighbour.release()).toBe(true);
  expect(await failure(locker.forceRelease('user:1'))).toMatchObject({ code: 'INVALID_ARGUMENT' });
  expect(await onAll(nodes, 'PTTL', 'user:1')).toEqual([-1, -1, -1, -1, -1]);
});

describe('several keys', () => {
  test('are taken all or none, under one token, without duplicates', async () => {
    const locker = await connectedLocker(nodes);
    const single = await locker.acquireFenced('b');
    expect(await locker.tryAcquireFenced(['a', 'b', 'c'])).toBeNull();
    expect(await onAll(nodes, 'EXISTS', 'lock:a', 'lock:c')).toEqual([0, 0, 0, 0, 0]);
    await single.release();
    const all = await locker.acquireFenced(['a', 'b', 'a', 'c']);
    expect(all.keys).toEqual(['a', 'b', 'c']);
    expect(all.value).toBeGreaterThan(single.value);
    expect(await locker.tryAcquireFenced('c')).toBeNull();
    expect(await all.release()).toBe(true);
    await untilOnAll(nodes, 0, 'EXISTS', 'lock:a', 'lock:b', 'lock:c');
  });

  test('may number 256', async () => {
    const keys = Array.from({ length: 256 }, freshKey);
    const first = await lockerOn(nodes).acquireFenced(keys);
    const waiting = lockerOn(nodes).acquireFenced(keys.toReversed());
    await first.extend();
    expect(await first.release()).toBe(true);
    expect((await waiting).value).toBeGreaterThan(first.value);
  });
});

test('of requests for one key in one batch, only the first is granted, and the rest leave nothing', async () => {
  const { tryAcquireFenced } = await connectedLocker(nodes);
  const tokens = await Promise.all(['a', 'a', ['b', 'c'], ['d', 'c']].map((keys) => tryAcquireFenced(keys)));
  expect(tokens.map((token) => token?.keys)).toEqual([['a'], undefined, ['b', 'c'], undefined]);
  expect(await onAll(nodes, 'EXISTS', 'lock:d')).toEqual([0, 0, 0, 0, 0]);
});

test('of callers that will not wait and split the vote on a free key, one gets it', async () => {
  const three = nodes.slice(0, 3);
  const paths = [await proxiesTo(three), await proxiesTo(three), await proxiesTo(three)];
  const lockers = await Promise.all(paths.map((path) => connectedLocker(path, { timeoutMs: 20_000 })));
  // Each reaches its own node first, and then all are refused by the other two.
  for (const [i, path] of paths.entries()) {
    for (const proxy of path) proxy.stall(proxy === path[i] ? 'replies' : undefined);
  }
  const tries = lockers.map((locker) => locker.tryAcquireFenced('a'));
  await untilOnAll(three, 1, 'EXISTS', 'lock:a');
  await onAll(three, 'CONFIG', 'RESETSTAT');
  for (const proxy of paths.flat()) proxy.resume('requests');
  await until('the refusals', async () => (await Promise.all(three.map(scriptCalls))).every((n) => n === 2));
  for (const proxy of paths.flat()) proxy.resume();
  expect((await Promise.all(tries)).filter(Boolean)).toHaveLength(1);
});

test('a slow first attempt, as while connecting, does not forfeit the retry after a split vote', async () => {
  const three = nodes.slice(0, 3);
  await onAll(three.slice(0, 2), 'SET', 'lock:a', 'other', 'PX', 600_000);
  const proxies = await proxiesTo(three);
  const locker = await connectedLocker(proxies, { timeoutMs: 6000 });
  for (const proxy of proxies) proxy.stall('replies');
  const attempt = locker.tryAcquireFenced('a');
  await untilOnAll(three, 1, 'EXISTS', 'lock:a');
  await sleep(1300);
  await onAll(three.slice(0, 2), 'DEL', 'lock:a');
  for (const proxy of proxies) proxy.resume();
  expect(await attempt).not.toBeNull();
});

test('a caller that was told the key is held does not report an outage because it asked again', async () => {
  const three = nodes.slice(0, 3);
  await onAll(three.slice(0, 2), 'SET', 'lock:a', 'other', 'PX', 600_000);
  const proxies = await proxiesTo(three);
  const locker = await connectedLocker(proxies, { timeoutMs: 5000 });
  // It draws the pause before its second attempt at random.
  const draw = vi.spyOn(Math, 'random').mockImplementationOnce(() => {
    for (const proxy of proxies) proxy.refuse();
    for (const proxy of proxies) proxy.cut();
    return 0;
  });
  while (draw.mock.calls.length === 0) expect(await locker.tryAcquireFenced('a')).toBeNull();
});

test('a caller that will not wait asks once if every node has a holder, and a few times if a majority has', async () => {
  const three = nodes.slice(0, 3);
  const locker = await connectedLocker(three, { timeoutMs: 20_000 });
  const attempts = async () => {
    await three[0].call('CONFIG', 'RESETSTAT');
    expect(await locker.tryAcquireFenced('a')).toBeNull();
    await locker.inspect('a');
    return commandCalls(three[0], 'zcount');
  };
  await onAll(three, 'SET', 'lock:a', 'other', 'PX', 600_000);
  expect(await attempts()).toBe(1);
  await three[2].call('DEL', 'lock:a');
  expect(await attempts()).toBeLessThanOrEqual(6);
  expect(await three[2].call('EXISTS', 'lock:a')).toBe(0);
});
