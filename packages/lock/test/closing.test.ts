import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { connectedLocker, useNodes } from '../../../test/support/lockers.ts';
import { LONG } from '../../../test/support/rivals.ts';

const nodes = useNodes(3);
const newLocker = (options = {}) => connectedLocker(nodes, { timeoutMs: 10_000, ...options });

/** Starts work under `a` that goes on after its signal aborts, until `finish` is called. */
async function startWork(locker, terms) {
  const finished = new AbortController();
  let token;
  const result = locker.withFenced('a', terms, async (given) => {
    token = given;
    await once(finished.signal, 'abort');
    return 'drained';
  });
  await until('the work to start', () => token);
  return { token, result, finish: () => finished.abort() };
}

test("close() aborts the work's signal, and keeps the key until the work has ended", async () => {
  const [locker, standby] = [await newLocker(), await newLocker()];
  const { token, result, finish } = await startWork(locker, { ttlMs: 30_000 });
  const closing = locker.close();
  await until('the signal', () => token.signal.aborted);
  expect(token.signal.reason).toMatchObject({ code: 'LOCK_LOST', reason: 'closed' });
  const early = await standby.tryAcquireFenced('a', { waitMs: 500 });
  finish();
  expect(early, 'a second holder').toBeNull();

  expect(await result).toBe('drained');
  await closing;
  expect(await standby.tryAcquireFenced('a', { waitMs: 1000 })).not.toBeNull();
});

test('close() waits for work that never ends only as long as its lease has left', async () => {
  const [locker, standby] = [await newLocker(), await newLocker()];
  const { token, finish } = await startWork(locker, { ttlMs: 1500 });
  const leaseEnd = performance.now() + token.remainingMs;
  await locker.close();
  // Timers may fire a little early.
  expect(performance.now()).toBeGreaterThan(leaseEnd - 50);
  expect(await standby.tryAcquireFenced('a', { waitMs: 1000 })).not.toBeNull();
  finish();
});

test('close() in the middle of forceRelease leaves the key free', async () => {
  const holder = await newLocker();
  await holder.acquireFenced('a', LONG);
  let isClaiming = false;
  const slowFence = {
    claim() {
      isClaiming = true;
      return sleep(300);
    },
  };
  const operator = await newLocker({ fence: slowFence });
  const forcing = operator.forceRelease('a');
  await until('the claim', () => isClaiming);
  await Promise.allSettled([forcing, operator.close()]);
  expect(await holder.tryAcquireFenced('a', { waitMs: 1000 })).not.toBeNull();
});
