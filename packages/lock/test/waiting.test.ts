import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { failure } from '../../../test/support/failure.ts';
import {
  commandCalls,
  connectedLocker,
  LINE,
  lockerOn,
  scriptCalls,
  shiftClock,
  untilNothingLeft,
  untilWaiters,
  useNodes,
} from '../../../test/support/lockers.ts';
import { LONG } from '../../../test/support/rivals.ts';
import { createLocker } from '../src/index.ts';
import { Place } from '../src/waiting/place.ts';
import { startActor } from './start-actor.ts';

const nodes = useNodes(3);

test('callers are served in order of arrival, within a locker and across lockers', async () => {
  const lockers = await Promise.all([0, 1, 2].map(() => connectedLocker(nodes)));
  const holder = await lockers[0].acquireFenced('a');
  const served = [];
  const waits = [];
  for (const [caller, locker] of [1, 1, 2, 0, 1, 2, 2, 0].entries()) {
    waits.push(lockers[locker].withFenced('a', () => served.push(caller)));
    await untilWaiters(lockers[0], 'a', caller + 1);
  }
  await holder.release();
  await Promise.all(waits);
  expect(served).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  await untilNothingLeft(nodes);
});

test('a clock that is years behind does not jump the line', async () => {
  const [first, holder] = [lockerOn(nodes), await lockerOn(nodes).acquireFenced('a')];
  const served = [];
  const waits = [first.withFenced('a', () => served.push('first'))];
  await untilWaiters(first, 'a', 1);
  // A locker knows the nodes' time only as well as their replies are quick.
  await sleep(1000);
  shiftClock(-3e11);
  waits.push(lockerOn(nodes).withFenced('a', () => served.push('second')));
  await untilWaiters(first, 'a', 2);
  await holder.release();
  await Promise.all(waits);
  expect(served).toEqual(['first', 'second']);
});

test('a release wakes the first waiter alone, and a newcomer cannot slip in before it', async () => {
  // One node: with more, the newcomer's clean-up on the slowest can wake the same waiter again.
  const [node] = nodes;
  const locker = await connectedLocker([node]);
  const holder = await locker.acquireFenced('a');
  const waiting = lockerOn([node]).acquireFenced('a');
  await untilWaiters(locker, 'a', 1);
  lockerOn([node])
    .acquireFenced('a')
    .catch(() => {});
  await untilWaiters(locker, 'a', 2);
  await node.call('CONFIG', 'RESETSTAT');
  const [, newcomer] = await Promise.all([holder.release(), locker.tryAcquireFenced('a')]);
  expect(newcomer).toBeNull();
  expect((await waiting).value).toBeGreaterThan(holder.value);
  expect(await commandCalls(node, 'publish')).toBe(1);
});

test('a waiter for many keys is woken once', async () => {
  const [node] = nodes;
  const keys = ['a', 'b', 'c'];
  const locker = await connectedLocker([node]);
  const holder = await locker.acquireFenced(keys);
  const waiting = lockerOn([node]).acquireFenced(keys);
  await untilWaiters(locker, 'a', 1);
  await node.call('CONFIG', 'RESETSTAT');
  await Promise.all([holder.release(), waiting]);
  expect(await commandCalls(node, 'publish')).toBe(1);
});

/** A locker that never polls, and a function that waits until only a wake-up could still make it look. */
function lockerWithoutPolls(node) {
  const heldBackPolls = vi.spyOn(Place.prototype, 'sweep').mockImplementation(() => {});
  const locker = createLocker({ nodes: [node.url], waitMs: Infinity });
  onTestFinished(() => locker.close());
  async function untilAsleep() {
    await untilWaiters(locker, 'a', 1);
    // A new subscription also makes a waiter look.
    await until('a subscription', async () => (await node.call('PUBSUB', 'CHANNELS')).length > 0);
    heldBackPolls.mockClear();
    await until('two polls to be due', () => heldBackPolls.mock.calls.length >= 2);
  }
  return { locker, untilAsleep };
}

test('a waiter is woken by the release, without a poll', async () => {
  const [node] = nodes;
  const holder = await lockerOn([node]).acquireFenced('a', LONG);
  const { locker, untilAsleep } = lockerWithoutPolls(node);
  const waiting = locker.acquireFenced('a');
  await untilAsleep();
  await holder.release();
  expect((await waiting).value).toBeGreaterThan(holder.value);
});

test.each([{}, { limit: 1 }])(
  'with %o, a waiter learns without a poll that a long lease has become a short minimum hold',
  async (options) => {
    const [node] = nodes;
    const job = lockerOn([node]);
    const taken = await job.acquireFenced('a', { ...options, ...LONG });
    const { locker, untilAsleep } = lockerWithoutPolls(node);
    const waiting = locker.acquireFenced('a', options);
    await untilAsleep();
    await (await job.adopt(taken, { ...LONG, minHoldMs: 500 })).release();
    await job.close();
    expect((await waiting).value).toBeGreaterThan(taken.value);
  },
);

test.each([{}, { limit: 1 }])(
  'with %o, a watcher is told of a release that leaves a minimum hold',
  async (options) => {
    const [node] = nodes;
    const locker = lockerOn([node]);
    const holder = await locker.acquireFenced('a', { ...options, ...LONG, minHoldMs: 300_000 });
    await lockerOn([node]).watch('a').next();
    await until('its place', () => node.call('EXISTS', LINE));
    await node.call('CONFIG', 'RESETSTAT');
    await holder.release();
    expect(await commandCalls(node, 'publish')).toBe(1);
  },
);

test('script calls per hand-over do not grow from 16 waiters to 1,000', async () => {
  const lockers = await Promise.all(
    [0, 1, 2, 3].map(() => connectedLocker(nodes.slice(0, 1), { waitMs: Infinity })),
  );
  async function callsPerTurn(waiters) {
    const before = await scriptCalls(nodes[0]);
    const caller = async (_, i) => {
      for (let turn = 0; turn < 1000 / waiters; turn++) await lockers[i % 4].withFenced('a', () => {});
    };
    await Promise.all(Array.from({ length: waiters }, caller));
    return ((await scriptCalls(nodes[0])) - before) / 1000;
  }
  expect(await callsPerTurn(16)).toBeLessThan(5);
  expect(await callsPerTurn(1000)).toBeLessThan(5);
});

test('standbys wait in constant memory', async () => {
  expect(Number(await startActor('standBy', nodes.slice(0, 1)).output())).toBeLessThan(500_000);
});

test('more than 100,000 pending calls are refused', async () => {
  const locker = await connectedLocker(nodes, { waitMs: Infinity });
  const holder = await locker.acquireFenced('a', { ttlMs: 60_000 });
  const stop = new AbortController();
  const waits = Array.from({ length: 100_000 }, () =>
    failure(locker.acquireFenced('a', { signal: stop.signal })),
  );
  expect(await failure(locker.acquireFenced('b'))).toMatchObject({ code: 'OVERLOADED' });
  expect(await holder.extend()).toBeUndefined();
  stop.abort();
  await Promise.all(waits);
  expect(await (await locker.acquireFenced('b')).release()).toBe(true);
});
