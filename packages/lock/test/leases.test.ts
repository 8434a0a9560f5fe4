import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { failure } from '../../../test/support/failure.ts';
import {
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

test("release of a lease that the nodes lost early is false, and spares the next holder's lock", async () => {
  const token = await (await connectedLocker(nodes)).acquireFenced('a');
  await onAll(nodes, 'SET', 'lock:a', 'successor', 'PX', 60_000);
  expect(await token.release()).toBe(false);
  expect(await onAll(nodes, 'GET', 'lock:a')).toEqual(['successor', 'successor', 'successor']);
});

test('maxHoldMs ends renewal, and caps a manual extend', async () => {
  const locker = await connectedLocker(nodes);
  const renewed = await locker.acquireFenced('a', { ttlMs: 2000, autoExtend: true, maxHoldMs: 3600 });
  const manual = await locker.acquireFenced('b', { maxHoldMs: 1800 });
  const { signal } = renewed;
  await manual.extend(60_000);
  expect(manual.remainingMs).toBeLessThan(1800);
  await sleep(3600);
  expect(signal.reason).toMatchObject({ code: 'LOCK_LOST', reason: 'max-hold' });
  await untilOnAll(nodes, 0, 'EXISTS', 'lock:a', 'lock:b');
});

test.each(['fails', 'hangs'])(
  'when every renewal %s, the signal aborts by expiry with the cause',
  async (how) => {
    const proxies = await proxiesTo(nodes);
    const locker = await connectedLocker(proxies);
    const { signal } = await locker.acquireFenced('a', { ttlMs: 2000, autoExtend: true });
    for (const proxy of proxies) {
      if (how === 'hangs') proxy.stall();
      else await proxy.stop();
    }
    await sleep(2000);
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
