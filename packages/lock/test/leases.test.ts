import { getEventListeners, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { failure } from '../../../test/support/failure.ts';
import {
  aborted,
  blockEventLoop,
  connectedLocker,
  freshKey,
  lockerOn,
  onAll,
  proxiesTo,
  scriptCalls,
  untilOnAll,
  useNodes,
} from '../../../test/support/lockers.ts';

const nodes = useNodes(3);

test('remainingMs is less than the nodes allow, and extend moves both', async () => {
  const token = await (await connectedLocker(nodes)).acquireFenced('a', { ttlMs: 5000 });
  expect(token.remainingMs).toBeLessThanOrEqual(4948);
  expect(token.remainingMs).toBeGreaterThan(3000);
  await token.extend(60_000);
  expect(token.remainingMs).toBeGreaterThan(50_000);
  await until('the nodes', async () =>
    (await onAll(nodes, 'PTTL', 'lock:a')).every((ms) => ms > token.remainingMs),
  );
});

test('the timer does not end a lease within the time that remainingMs has promised', async () => {
  const locker = await connectedLocker(nodes);
  const spareMs = async (ttlMs) => {
    const token = await locker.acquireFenced(freshKey(), { ttlMs });
    const promisedAt = performance.now() + token.remainingMs;
    await once(token.signal, 'abort');
    return performance.now() - promisedAt;
  };
  const spare = await Promise.all(Array.from({ length: 200 }, (_, i) => spareMs(800 + i)));
  expect(Math.min(...spare)).toBeGreaterThanOrEqual(0);
});

test('extend never shortens a lease', async () => {
  const locker = await connectedLocker(nodes);
  const token = await locker.acquireFenced('a');
  await token.extend(50);
  expect(token.remainingMs).toBeGreaterThan(5000);
  expect((await locker.inspect('a')).remainingMs).toBeGreaterThan(5000);
});

test('a lease that expired, and was then taken and released, does not come back', async () => {
  const paused = await lockerOn(nodes).acquireFenced('a', { ttlMs: 300 });
  await (await lockerOn(nodes).acquireFenced('a')).release();
  expect(await failure(paused.extend())).toMatchObject({ code: 'LOCK_LOST', reason: 'expired' });
  expect(paused.remainingMs).toBe(0);
  await untilOnAll(nodes, 0, 'EXISTS', 'lock:a');
});

test('a lease that a majority has lost aborts at once, and takes the key nowhere', async () => {
  const locker = await connectedLocker(nodes);
  const token = await locker.acquireFenced('a');
  const { signal } = token;
  await untilOnAll(nodes, 1, 'EXISTS', 'lock:a');
  await onAll(nodes.slice(1), 'DEL', 'lock:a');
  expect(await failure(token.extend())).toMatchObject({ code: 'LOCK_LOST', reason: 'gone' });
  expect(signal.reason).toMatchObject({ code: 'LOCK_LOST', reason: 'gone' });
  expect((await locker.inspect('a')).nodes.map(({ state }) => state)).toEqual(['free', 'free', 'free']);
});

test('a renewal that is left in doubt takes the key nowhere', async () => {
  const locker = await connectedLocker(nodes);
  const token = await locker.acquireFenced('a', { ttlMs: 60_000 });
  await untilOnAll(nodes, 1, 'EXISTS', 'lock:a');
  await Promise.all([nodes[1].call('DEL', 'lock:a'), nodes[2].kill()]);
  expect(await failure(token.extend())).toMatchObject({ code: 'NO_QUORUM' });
  expect((await locker.inspect('a')).nodes.map(({ state }) => state)).toEqual(['held', 'free', 'unknown']);
});

test('a renewal that is confirmed after the expiry does not bring the lease back', async () => {
  const proxies = await proxiesTo(nodes);
  const token = await (await connectedLocker(proxies, { timeoutMs: 10_000 })).acquireFenced('a', {
    ttlMs: 1000,
  });
  for (const proxy of proxies) proxy.stall('replies');
  const extending = failure(token.extend(60_000));
  await until('the renewal', async () => (await nodes[0].call('PTTL', 'lock:a')) > 1000);
  blockEventLoop(token.remainingMs + 5);
  for (const proxy of proxies) proxy.resume();
  expect(await extending).toMatchObject({ code: 'LOCK_LOST', reason: 'expired' });
  await untilOnAll(nodes, 0, 'EXISTS', 'lock:a');
});

test("release after expiry is false, and spares the next holder's lock", async () => {
  const locker = lockerOn(nodes, { waitMs: Infinity });
  const expired = await locker.acquireFenced('a', { ttlMs: 300 });
  const next = await locker.acquireFenced('a');
  expect(await expired.release()).toBe(false);
  expect([await next.release(), await next.release()]).toEqual([true, false]);
});

test("release of a lease that the nodes lost early is false, and spares the next holder's lock", async () => {
  const token = await (await connectedLocker(nodes)).acquireFenced('a');
  await onAll(nodes, 'SET', 'lock:a', 'successor', 'PX', 60_000);
  expect(await token.release()).toBe(false);
  expect(await onAll(nodes, 'GET', 'lock:a')).toEqual(['successor', 'successor', 'successor']);
});

test('the signal aborts on its own timer, before the nodes would let the key go', async () => {
  const token = await (await connectedLocker(nodes)).acquireFenced('a', { ttlMs: 400 });
  const { signal } = token;
  await sleep(399);
  expect(signal.reason).toMatchObject({ code: 'LOCK_LOST', reason: 'expired' });
});

test('autoExtend keeps a lease for several times its length', async () => {
  const token = await lockerOn(nodes).acquireFenced('a', { ttlMs: 1000, autoExtend: true });
  expect(await lockerOn(nodes).tryAcquireFenced('a', { waitMs: 2500 })).toBeNull();
  expect(token.signal.aborted).toBe(false);
  expect(await token.release()).toBe(true);
  expect(token.signal.reason).toMatchObject({ reason: 'released' });
});

test('maxHoldMs ends renewal, and caps a manual extend', async () => {
  const locker = await connectedLocker(nodes);
  const renewed = await locker.acquireFenced('a', { ttlMs: 1000, autoExtend: true, maxHoldMs: 1800 });
  const manual = await locker.acquireFenced('b', { maxHoldMs: 1800 });
  const { signal } = renewed;
  await manual.extend(60_000);
  expect(manual.remainingMs).toBeLessThan(1800);
  await sleep(1800);
  expect(signal.reason).toMatchObject({ code: 'LOCK_LOST', reason: 'max-hold' });
  await untilOnAll(nodes, 0, 'EXISTS', 'lock:a', 'lock:b');
});

test.each(['fails', 'hangs'])(
  'when every renewal %s, the signal aborts by expiry with the cause',
  async (how) => {
    const proxies = await proxiesTo(nodes);
    const locker = await connectedLocker(proxies);
    const { signal } = await locker.acquireFenced('a', { ttlMs: 900, autoExtend: true });
    for (const proxy of proxies) {
      if (how === 'hangs') proxy.stall();
      else await proxy.stop();
    }
    await sleep(900);
    expect(signal.reason).toMatchObject({
      code: 'LOCK_LOST',
      reason: 'expired',
      cause: { code: 'NO_QUORUM' },
    });
  },
);

test('a renewal that meets a short outage is tried again', async () => {
  const proxies = await proxiesTo(nodes);
  const token = await (await connectedLocker(proxies)).acquireFenced('a', { ttlMs: 4000, autoExtend: true });
  for (const proxy of proxies) proxy.refuse();
  for (const proxy of proxies) proxy.cut();
  expect(await failure(token.extend())).toMatchObject({ code: 'NO_QUORUM' });
  await until('a missed renewal', () => token.remainingMs < 2400);
  for (const proxy of proxies) proxy.accept();
  await until('a renewal', () => token.remainingMs > 3000 || token.signal.aborted);
  expect(token.signal.aborted).toBe(false);
});

test('a renewed lease outlives a rolling restart of empty nodes', async () => {
  const token = await (await connectedLocker(nodes)).acquireFenced('a', { ttlMs: 2000, autoExtend: true });
  for (const node of nodes) {
    await untilOnAll(nodes, token.owner, 'GET', 'lock:a');
    await node.restart();
  }
  await untilOnAll(nodes, token.owner, 'GET', 'lock:a');
  expect(await token.release()).toBe(true);
});

test('a lease that was extended far is still renewed, and is restored at its full length', async () => {
  const token = await (await connectedLocker(nodes)).acquireFenced('a', { ttlMs: 2000, autoExtend: true });
  await token.extend(600_000);
  for (const node of nodes.slice(0, 2)) {
    await untilOnAll(nodes, token.owner, 'GET', 'lock:a');
    await node.call('DEL', 'lock:a');
    await untilOnAll(nodes, token.owner, 'GET', 'lock:a');
    const { remainingMs } = token;
    expect(await node.call('PTTL', 'lock:a')).toBeGreaterThan(remainingMs);
  }
});

test('renewals of many leases share batches', async () => {
  const locker = await connectedLocker(nodes.slice(0, 1));
  const tokens = [];
  for (let i = 0; i < 200; i++)
    tokens.push(await locker.acquireFenced(freshKey(), { ttlMs: 9000, autoExtend: true }));
  const before = await scriptCalls(nodes[0]);
  await until('the last lease to age', () => tokens.at(-1).remainingMs < 8000);
  await until('its renewal', () => tokens.at(-1).remainingMs > 8000);
  expect((await scriptCalls(nodes[0])) - before).toBeLessThan(50);
});

test("withFenced gives the work's result or error, and releases", async () => {
  const { withFenced } = lockerOn(nodes, { waitMs: 0 });
  const error = new Error('from the work');
  expect(await withFenced('a', (token) => token.keys)).toEqual(['a']);
  expect(await failure(withFenced('a', { ttlMs: 5000 }, () => Promise.reject(error)))).toBe(error);
  expect(await withFenced('a', undefined, async () => 7)).toBe(7);
});

test("withFenced gives the work's own outcome when the event loop was blocked past the lease", async () => {
  const { withFenced } = await connectedLocker(nodes, { ttlMs: 300 });
  const error = new Error('from the work');
  const overrun = (token) => {
    blockEventLoop(350);
    return token.signal.aborted;
  };
  expect(await withFenced('a', overrun)).toBe(true);
  expect(await failure(withFenced('b', (token) => overrun(token) && Promise.reject(error)))).toBe(error);
});

test("withFenced's signal aborts the token's, while the lease lasts until the work ends", async () => {
  const locker = lockerOn(nodes);
  const stop = new AbortController();
  await locker.withFenced('a', { signal: stop.signal }, async (token) => {
    stop.abort('shutting down');
    expect(await aborted(token.signal)).toBe('shutting down');
    expect(await locker.tryAcquireFenced('a')).toBeNull();
  });
  expect(getEventListeners(stop.signal, 'abort')).toEqual([]);
});

test('when the work ends during a renewal, the release is the last command', async () => {
  const [proxy] = await proxiesTo(nodes.slice(0, 1));
  const locker = await connectedLocker([proxy], { timeoutMs: 10_000 });
  await locker.withFenced('a', { ttlMs: 1500 }, async () => {
    const before = await scriptCalls(nodes[0]);
    proxy.stall('replies');
    await until('a renewal', async () => (await scriptCalls(nodes[0])) > before);
    setImmediate(() => proxy.resume());
  });
  const calls = await scriptCalls(nodes[0]);
  await sleep(700);
  expect(await scriptCalls(nodes[0])).toBe(calls);
  expect(await nodes[0].call('EXISTS', 'lock:a')).toBe(0);
});
