import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { NoQuorumError } from '@fenced-redlock/lock';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { failure } from '../../../test/support/failure.ts';
import {
  blockEventLoop,
  COUNTERS,
  commandCalls,
  connectedLocker,
  freshKey,
  lockerOn,
  OWN_KEYS,
  onAll,
  proxiesTo,
  untilAnswering,
  untilOnAll,
  useNodes,
} from '../../../test/support/lockers.ts';

const nodes = useNodes(5);

describe.each(['freeze', 'kill'])('after %s', (fault) => {
  const strike = (count) => Promise.all(nodes.slice(0, count).map((node) => node[fault]()));

  test('of two nodes in five, no call waits for them', async () => {
    // A call that waited for the minority would outlast the test.
    const options = { timeoutMs: 600_000, waitMs: 0 };
    const warm = await connectedLocker(nodes, options);
    await strike(2);
    for (const locker of [warm, lockerOn(nodes, options)]) {
      for (let i = 0; i < 50; i++) {
        const token = await locker.acquireFenced('a');
        await token.extend();
        expect(await token.release()).toBe(true);
      }
    }
  });

  test("of a majority, every call ends in NO_QUORUM with each node's cause, or says unknown", async () => {
    const locker = await connectedLocker(nodes, { waitMs: 300 });
    const held = await locker.acquireFenced('held');
    await strike(3);
    const calls = [
      locker.acquireFenced('a'),
      locker.acquireFenced('a'),
      locker.acquireFenced('held'),
      locker.tryAcquireFenced('a'),
      lockerOn(nodes).tryAcquireFenced('a'),
      locker.forceRelease('a'),
      locker.adopt({ keys: ['b'], value: 1, owner: 'other' }),
      held.extend(),
    ];
    for (const error of await Promise.all(calls.map(failure))) {
      expect(error).toBeInstanceOf(NoQuorumError);
      const failed = error.failures.map(({ node }) => node);
      expect(failed).toEqual(
        expect.arrayContaining(nodes.slice(0, 3).map(({ port }) => `127.0.0.1:${port}`)),
      );
    }
    const cause = fault === 'kill' ? /ECONNREFUSED|ECONNRESET|no connection/ : /no reply/;
    expect((await failure(locker.tryAcquireFenced('a'))).message).toMatch(cause);
    expect(await locker.inspect('free')).toMatchObject({ state: 'unknown' });
    expect(await held.release()).toBe(false);
  });

  test('of a majority, a patient caller gets the key when the nodes return', async () => {
    const locker = await connectedLocker(nodes, { waitMs: Infinity });
    await strike(3);
    const waiting = locker.acquireFenced('a');
    await failure(locker.tryAcquireFenced('b'));
    await Promise.all(nodes.slice(0, 3).map((node) => (node.running ? node.thaw() : node.restart())));
    expect(await (await waiting).release()).toBe(true);
  });
});

test('a node that returns takes no locks for old requests, gets the releases it missed, and is used again', async () => {
  const [proxy] = await proxiesTo([nodes[0]]);
  const locker = await connectedLocker([proxy, nodes[1], nodes[2]], { timeoutMs: 300, ttlMs: 600_000 });
  const earlier = await locker.acquireFenced('earlier');
  await untilOnAll([nodes[0]], 1, 'EXISTS', 'lock:earlier');
  proxy.stall();
  await locker.acquireFenced('still held');
  for (let i = 0; i < 50; i++) await (await locker.acquireFenced(freshKey())).release();
  await untilAnswering(locker, 2);
  await earlier.release();
  // With a majority's word, the lease that is still held would rightly be put on this node too.
  await Promise.all([nodes[1].freeze(), nodes[2].freeze()]);
  await sleep(400);
  proxy.resume();
  await untilAnswering(locker, 1);
  expect((await nodes[0].call('KEYS', '*')).sort()).toEqual(OWN_KEYS);
  await Promise.all([nodes[1].thaw(), nodes[2].thaw()]);
  await untilAnswering(locker, 3);
  await locker.acquireFenced('later');
  await untilOnAll([nodes[0]], 1, 'EXISTS', 'lock:later');
});

test('a release that is lost with its connection is sent again', async () => {
  const [proxy] = await proxiesTo([nodes[0]]);
  const locker = await connectedLocker([proxy, nodes[1], nodes[2]]);
  const token = await locker.acquireFenced('a', { ttlMs: 600_000 });
  await untilAnswering(locker, 3);
  proxy.stall();
  await token.release();
  proxy.cut();
  proxy.resume();
  await untilOnAll([nodes[0]], 0, 'EXISTS', 'lock:a');
});

test('an acquisition that ioredis repeats after a lost reply still succeeds', async () => {
  const [proxy] = await proxiesTo([nodes[0]]);
  const client = new Redis(proxy.url);
  const locker = await connectedLocker([client], { timeoutMs: 10_000 });
  onTestFinished(() => client.disconnect());
  proxy.stall('replies');
  const attempt = locker.tryAcquireFenced('a');
  await untilOnAll([nodes[0]], 1, 'EXISTS', 'lock:a');
  const firstCounter = Number(await nodes[0].call('ZSCORE', COUNTERS, 'lock:a'));
  proxy.cut();
  proxy.resume();
  const token = await attempt;
  expect(token.value).toBe(firstCounter + 1);
  expect(await token.release()).toBe(true);
});

describe('a node that answers a renewal after the majority', () => {
  /** A lease that all three nodes have voted for. */
  async function leaseOn(path) {
    const locker = await connectedLocker(path, { timeoutMs: 30_000 });
    const token = await locker.acquireFenced('a', { ttlMs: 120_000 });
    await untilAnswering(locker, 3);
    return { locker, token };
  }

  async function renewPastSlowNode(before = async () => {}) {
    const [proxy] = await proxiesTo([nodes[0]]);
    const { locker, token } = await leaseOn([proxy, nodes[1], nodes[2]]);
    await before();
    await nodes[0].call('CONFIG', 'RESETSTAT');
    proxy.stall('replies');
    // More than can be in flight, so that later ones replace some that are still unsent.
    for (let i = 0; i < 20; i++) await token.extend();
    return { proxy, locker };
  }

  test('is not sent the lease again, which would slow it further', async () => {
    const { proxy, locker } = await renewPastSlowNode();
    proxy.resume();
    await untilAnswering(locker, 3);
    // A lease is put back with its counter, which begins with this command.
    expect(await commandCalls(nodes[0], 'zcount')).toBe(0);
  });

  test('gets the lease back if it turns out to lack it', async () => {
    const { proxy } = await renewPastSlowNode(() => nodes[0].call('DEL', 'lock:a'));
    // It stays slow, so no later round hears from it in time either.
    proxy.delay(100, 'replies');
    proxy.resume();
    await untilOnAll([nodes[0]], 1, 'EXISTS', 'lock:a');
  });

  test('gets the lease back although each answer comes after the next renewal', async () => {
    const [proxy] = await proxiesTo([nodes[0]]);
    const { token } = await leaseOn([proxy, nodes[1], nodes[2]]);
    await nodes[0].call('DEL', 'lock:a');
    proxy.delay(150, 'replies');
    const renewAndLook = () => token.extend().then(() => nodes[0].call('EXISTS', 'lock:a'));
    await until('the slow node to have the lease', renewAndLook, 10_000);
  });

  test('does not get back a lease that was forced out, while a newer renewal is about to find that', async () => {
    const [slow, ...others] = await proxiesTo(nodes.slice(0, 3));
    const { locker, token } = await leaseOn([slow, ...others]);
    await nodes[0].call('DEL', 'lock:a');
    slow.stall('replies');
    await token.extend();

    for (const proxy of others) proxy.stall('replies');
    // A forced release removes the keys first, and announces that afterwards.
    await onAll(nodes, 'DEL', 'lock:a');
    const renewal = failure(token.extend());
    slow.resume();
    // The late answer has been read once the first of these arrives, and what it causes is sent before the second.
    const later = [];
    for (const key of ['b', 'c']) {
      later.push(locker.acquireFenced(key));
      await untilOnAll([nodes[0]], 1, 'EXISTS', `lock:${key}`);
    }
    expect(await nodes[0].call('EXISTS', 'lock:a')).toBe(0);

    for (const proxy of others) proxy.resume();
    expect(await renewal).toMatchObject({ code: 'LOCK_LOST' });
    await Promise.all(later);
  });
});

test('calls succeed, in order, with SCRIPT FLUSH between any two', async () => {
  const locker = await connectedLocker(nodes);
  const flush = () => onAll(nodes, 'SCRIPT', 'FLUSH');
  for (let i = 0; i < 5; i++) {
    await flush();
    const token = await locker.acquireFenced('a', { waitMs: 0 });
    await flush();
    await token.extend();
    await flush();
    expect(await token.release()).toBe(true);
  }
});

test('a release does not overtake an acquisition that met a missing script', async () => {
  const [proxy] = await proxiesTo([nodes[0]]);
  const locker = await connectedLocker([proxy], { timeoutMs: 10_000 });
  await nodes[0].call('SCRIPT', 'FLUSH');
  await nodes[0].call('CONFIG', 'RESETSTAT');
  proxy.stall('replies');
  const stop = new AbortController();
  const cancelled = failure(locker.acquireFenced('a', { signal: stop.signal }));
  await until('NOSCRIPT', async () => (await nodes[0].call('INFO', 'errorstats')).includes('NOSCRIPT'));
  await connectedLocker([nodes[0]]);
  stop.abort();
  await cancelled;
  await new Promise(setImmediate);
  proxy.resume();
  await locker.inspect('a');
  expect(await locker.inspect('a')).toMatchObject({ state: 'free' });
});

test('out of memory, releases and renewals get through, and acquisitions say why they fail', async () => {
  const locker = await connectedLocker([nodes[0]]);
  const [a, b] = await Promise.all([locker.acquireFenced('a'), locker.acquireFenced('b')]);
  await nodes[0].call('CONFIG', 'SET', 'maxmemory', 1);
  onTestFinished(() => nodes[0].call('CONFIG', 'SET', 'maxmemory', 0));
  await b.extend(60_000);
  const error = await failure(locker.tryAcquireFenced('c'));
  expect(error).toMatchObject({ code: 'NO_QUORUM', message: expect.stringContaining('OOM') });
  const [, released] = await Promise.all([locker.tryAcquireFenced('d').catch(() => {}), a.release()]);
  expect(released).toBe(true);
});

test('a blocked event loop is not mistaken for silent nodes', async () => {
  const locker = await connectedLocker(nodes);
  const attempt = locker.tryAcquireFenced('a');
  await new Promise(setImmediate);
  blockEventLoop(1500);
  expect(await (await attempt).release()).toBe(true);
});

test("a jump in the nodes' clocks does not fail a call", async () => {
  const locker = await connectedLocker(nodes);
  const now = performance.now.bind(performance);
  const start = now();
  // To the locker, our monotonic clock standing still looks the same as theirs jumping ahead.
  const standstill = vi.spyOn(performance, 'now').mockReturnValue(start);
  await sleep(1200);
  const behindMs = now() - start;
  standstill.mockImplementation(() => now() - behindMs);
  expect(await locker.tryAcquireFenced('a')).not.toBeNull();
});

test('a wrong password is named as the cause, and is in no error', async () => {
  const locker = lockerOn([nodes[0].url.replace('//', '//harness:hunter2@')]);
  const error = await failure(locker.tryAcquireFenced('a'));
  expect(error.message).toContain('WRONGPASS');
  expect(inspect(error, { depth: 20, showHidden: true })).not.toContain('hunter2');
});

test('a release that a connected node turns down for a while is sent again', async () => {
  await nodes[0].call('ACL', 'SETUSER', 'app', 'on', '>secret', '~*', '+@all');
  const locker = await connectedLocker([nodes[0].url.replace('//', '//app:secret@')]);
  const token = await locker.acquireFenced('a', { ttlMs: 600_000 });
  await nodes[0].call('ACL', 'SETUSER', 'app', '-@scripting');
  expect(await token.release()).toBe(false);
  await nodes[0].call('ACL', 'SETUSER', 'app', '+@scripting');
  await untilOnAll([nodes[0]], 0, 'EXISTS', 'lock:a');
});

test('a connection that never answers again is replaced', async () => {
  const [proxy] = await proxiesTo([nodes[0]]);
  const locker = await connectedLocker([proxy], { timeoutMs: 200, recoveryMs: 100 });
  await nodes[0].freeze();
  proxy.retarget(nodes[1]);
  const { owner } = await locker.acquireFenced('a', { waitMs: 30_000 });
  expect(await nodes[1].call('GET', 'lock:a')).toBe(owner);
});

test('a node that has fallen behind is sent the latest renewal, not each one', async () => {
  const [proxy] = await proxiesTo([nodes[2]]);
  const locker = await connectedLocker([nodes[0], nodes[1], proxy], { timeoutMs: 50_000 });
  const token = await locker.acquireFenced('a', { ttlMs: 60_000 });
  await locker.inspect('a');
  await nodes[2].call('CONFIG', 'RESETSTAT');
  proxy.stall();
  for (let i = 1; i <= 200; i++) await token.extend(i === 200 ? 600_000 : 60_000);
  proxy.resume();
  await until('the last renewal', async () => (await nodes[2].call('PTTL', 'lock:a')) > 60_000);
  expect(await commandCalls(nodes[2], 'mget')).toBeLessThan(50);
});
