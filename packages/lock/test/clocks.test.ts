import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { failure } from '../../../test/support/failure.ts';
import {
  blockEventLoop,
  connectedLocker,
  onAll,
  proxiesTo,
  shiftClock,
  useNodes,
} from '../../../test/support/lockers.ts';
import { disconnect } from '../../../test/support/rivals.ts';

const nodes = useNodes(3);
const PATIENT = { timeoutMs: 10_000, ttlMs: 60_000 };
const HOUR_MS = 3_600_000;
const FIVE_YEARS_MS = 5 * 365 * 24 * HOUR_MS;

// A suspend looks like this from inside: the wall clock has leapt, and the monotonic one has not.

test('after a suspend, a holder has no time left and learns that another has the key', async () => {
  const proxies = await proxiesTo(nodes);
  const token = await (await connectedLocker(proxies, PATIENT)).acquireFenced('a');
  const { signal } = token;
  for (const proxy of proxies) proxy.stall();
  await onAll(nodes, 'PEXPIRE', 'lock:a', 1);
  const next = await (await connectedLocker(nodes, PATIENT)).acquireFenced('a', { ttlMs: 2 * HOUR_MS });

  shiftClock(HOUR_MS);
  expect(token.remainingMs).toBe(0);
  for (const proxy of proxies) proxy.resume();
  await until('the signal', () => signal.aborted, 10_000);
  expect(signal.reason).toMatchObject({ code: 'LOCK_LOST' });
  expect(await next.release()).toBe(true);
});

test('after a suspend, the signal aborts although nobody looks and no node can be reached', async () => {
  const proxies = await proxiesTo(nodes);
  const { signal } = await (await connectedLocker(proxies)).acquireFenced('a', { ttlMs: 60_000 });
  disconnect(proxies);
  shiftClock(HOUR_MS);
  await until('the signal', () => signal.aborted, 10_000);
  expect(signal.reason).toMatchObject({ code: 'LOCK_LOST' });
});

test('an adoption that a suspend has outlasted gives no token', async () => {
  const token = await (await connectedLocker(nodes)).acquireFenced('a');
  const adopting = (await connectedLocker(nodes)).adopt(token);
  shiftClock(HOUR_MS);
  await expect(adopting).rejects.toMatchObject({ code: 'LOCK_LOST', reason: 'too-slow' });
});

test('a suspend comes off an extension that was on its way, whatever is confirmed beside it', async () => {
  const token = await (await connectedLocker(nodes, PATIENT)).acquireFenced('a');
  const extending = token.extend(2 * HOUR_MS);
  shiftClock(HOUR_MS);
  await Promise.all([extending, token.extend()]);
  expect(token.remainingMs).toBeLessThan(HOUR_MS);
  expect(token.remainingMs).toBeGreaterThan(HOUR_MS / 2);
});

test.each([HOUR_MS, -HOUR_MS])('a mere step of the wall clock by %i ms loses no lease', async (stepMs) => {
  const locker = await connectedLocker(nodes, PATIENT);
  const tokens = [await locker.acquireFenced('a'), await locker.acquireFenced('b', { autoExtend: true })];
  const signals = tokens.map(({ signal }) => signal);
  shiftClock(stepMs);
  await until(
    'the nodes to confirm the leases',
    () => tokens.every(({ remainingMs }) => remainingMs > 0),
    10_000,
  );
  for (const token of tokens) {
    expect(token.remainingMs).toBeLessThan(60_000);
    await token.extend();
  }
  expect(signals.map(({ reason }) => reason)).toEqual([undefined, undefined]);
  for (const token of tokens) expect(await token.release()).toBe(true);
});

test('each leap of the wall clock is put to the nodes at once, however soon after the last', async () => {
  const locker = await connectedLocker(nodes, PATIENT);
  const token = await locker.acquireFenced('a');
  for (let leaps = 0; leaps < 4; leaps++) {
    shiftClock(HOUR_MS);
    expect(token.remainingMs).toBe(0);
    // These are answered after the question that reading remainingMs has sent.
    await locker.inspect('a');
    await locker.inspect('a');
    expect(token.remainingMs).toBeGreaterThan(0);
  }
});

test('work that blocks for a fifth of the lease at a time keeps a renewing lease', async () => {
  const locker = await connectedLocker(nodes);
  await locker.withFenced('a', { ttlMs: 3000 }, async (token) => {
    for (let step = 0; step < 12; step++) {
      blockEventLoop(600);
      await nextTurn();
      expect(token.signal.reason).toBeUndefined();
    }
  });
});

test("a client whose clock is five years ahead leaves no trace in other clients' tokens", async () => {
  const wrongClock = shiftClock(FIVE_YEARS_MS);
  const wrong = await connectedLocker(nodes, PATIENT);
  let last;
  // More keys than a node keeps counters for.
  for (let page = 0; page < 201; page++) {
    last = await wrong.acquireFenced(Array.from({ length: 100 }, (_, i) => `${page}:${i}`));
    await last.release();
  }
  await wrong.close();
  wrongClock.mockRestore();

  const locker = await connectedLocker(nodes, PATIENT);
  const daysAhead = ({ value }) => (value / 1000 - Date.now()) / (24 * HOUR_MS);
  expect(daysAhead(await locker.acquireFenced('fresh'))).toBeLessThan(1);
  expect((await locker.acquireFenced(last.keys[0])).value).toBeGreaterThan(last.value);
});

test('a nested lead ends when the wall clock passes the end of its lease, and does not spin', async () => {
  const { withFenced, lead } = await connectedLocker(nodes, { reentrant: true, ttlMs: 60_000 });
  const giveUp = new AbortController();
  let terms = 0;
  function work() {
    if (++terms === 1) shiftClock(120_000);
    // So that a fault fails this test instead of hanging it.
    if (terms === 1000) giveUp.abort();
  }
  expect(await failure(withFenced('a', () => lead('a', { signal: giveUp.signal }, work)))).toMatchObject({
    code: 'LOCK_LOST',
  });
  expect(terms).toBe(1);
});
