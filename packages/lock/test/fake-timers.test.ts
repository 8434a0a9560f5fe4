import { expect, onTestFinished, test, vi } from 'vitest';
import { connectedLocker, freshKey, lockerOn, useNodes } from '../../../test/support/lockers.ts';

const nodes = useNodes(3);
const PATIENT = { timeoutMs: 10_000 };
const realSetTimeout = setTimeout;

/** Fails if the promise hangs, by a timer that is not faked. */
function promptly(promise) {
  const hang = new Promise((_, reject) => {
    realSetTimeout(() => reject(new Error('The locker is wedged')), 10_000).unref();
  });
  return Promise.race([promise, hang]);
}

function fakeTimers() {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
}

async function handOver(locker) {
  const key = freshKey();
  const first = await locker.acquireFenced(key);
  expect(await locker.tryAcquireFenced(key)).toBeNull();
  const waiting = locker.acquireFenced(key);
  await first.extend();
  expect(await first.release()).toBe(true);
  expect(await (await waiting).release()).toBe(true);
}

test('a running locker works under fake timers that nobody advances, and afterwards', async () => {
  const locker = await connectedLocker(nodes, PATIENT);
  fakeTimers();
  await promptly(handOver(locker));
  vi.useRealTimers();
  await promptly(handOver(locker));
});

test('a locker that is made under fake timers works and closes under them', async () => {
  fakeTimers();
  const locker = lockerOn(nodes, PATIENT);
  await promptly(handOver(locker));
  await promptly(locker.close());
});

test('a call that began under fake timers ends after them, and later waits still run out', async () => {
  const locker = await connectedLocker(nodes, PATIENT);
  fakeTimers();
  const begun = locker.acquireFenced('a', { ttlMs: 600_000 });
  await new Promise((resolve) => realSetTimeout(resolve, 50));
  vi.useRealTimers();
  await promptly(begun);
  expect(await promptly(locker.tryAcquireFenced('a', { waitMs: 100 }))).toBeNull();
  await promptly(handOver(locker));
});
