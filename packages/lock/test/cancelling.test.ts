import { getEventListeners } from 'node:events';
import { expect, test } from 'vitest';
import { failure } from '../../../test/support/failure.ts';
import {
  connectedLocker,
  proxiesTo,
  untilNothingLeft,
  untilOnAll,
  untilWaiters,
  useNodes,
} from '../../../test/support/lockers.ts';

const nodes = useNodes(3);

test('a cancelled wait and one that times out leave no entry and no listener', async () => {
  const locker = await connectedLocker(nodes);
  await locker.acquireFenced('a');
  const stop = new AbortController();
  const { signal } = stop;
  const cancelled = Array.from({ length: 20 }, () => failure(locker.acquireFenced('a', { signal })));
  await untilWaiters(locker, 'a', 20);
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);
  stop.abort();
  expect(new Set(await Promise.all(cancelled))).toEqual(new Set([signal.reason]));
  expect(getEventListeners(signal, 'abort')).toEqual([]);
  expect((await locker.inspect('a')).waiters).toBe(0);

  expect(await failure(locker.acquireFenced('a', { waitMs: 100 }))).toMatchObject({ code: 'LOCK_BUSY' });
  expect((await locker.inspect('a')).waiters).toBe(0);
  expect(await failure(locker.acquireFenced('b', { signal }))).toBe(signal.reason);
});

test('a wait that is cancelled with its request in flight rejects at once, and leaves no key', async () => {
  const proxies = await proxiesTo(nodes);
  const locker = await connectedLocker(proxies, { timeoutMs: 20_000 });
  for (const proxy of proxies) proxy.stall('replies');
  const stop = new AbortController();
  const cancelled = failure(locker.acquireFenced('a', { signal: stop.signal }));
  await untilOnAll(nodes, 1, 'EXISTS', 'lock:a');
  stop.abort('enough');
  expect(await cancelled).toBe('enough');
  await untilNothingLeft(nodes);
});

test('a wait that is cancelled during its claim tells the fence, and leaves no key', async () => {
  const stop = new AbortController();
  let claimSignal;
  const claim = (_, { signal }) => {
    claimSignal = signal;
    return new Promise(() => stop.abort('enough'));
  };
  const locker = await connectedLocker(nodes, { fence: { claim } });
  expect(await failure(locker.acquireFenced('a', { signal: stop.signal }))).toBe('enough');
  expect(claimSignal.reason).toBe('enough');
  expect(claimSignal).not.toBe(stop.signal);
  await untilNothingLeft(nodes);
});
