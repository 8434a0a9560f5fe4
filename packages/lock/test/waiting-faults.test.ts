import { expect, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import {
  addPlace,
  connectedLocker,
  found,
  LINE,
  lockerOn,
  onAll,
  proxiesTo,
  untilNothingLeft,
  untilOnAll,
  untilWaiters,
  useNodes,
  WAITING_LOCKERS,
} from '../../../test/support/lockers.ts';
import { startActor } from './start-actor.ts';

const nodes = useNodes(3);

test.each(['SIGKILL', 'SIGSTOP'])(
  'a first waiter that gets %s holds up the line for under a second',
  async (signal) => {
    const locker = await connectedLocker(nodes);
    const holder = await locker.acquireFenced('a', { ttlMs: 60_000 });
    const { child } = startActor('wait', nodes);
    await untilWaiters(locker, 'a', 1);
    const waiting = locker.acquireFenced('a');
    await untilWaiters(locker, 'a', 2);
    child.kill(signal);
    // The bound is read from the node, as a stopwatch here would measure the machine's load.
    const [entry] = await nodes[0].call('ZRANGE', LINE, 0, 0);
    const channel = /@(.*?)\0/.exec(entry)[1];
    expect(Number(await nodes[0].call('ZSCORE', WAITING_LOCKERS, channel)) - Date.now()).toBeLessThan(900);
    await holder.release();
    expect(await (await waiting).release()).toBe(true);
    await untilNothingLeft(nodes);
  },
);

test("a dead waiter's entry goes away although nobody asks for its key again", async () => {
  const locker = await connectedLocker(nodes);
  await locker.acquireFenced(['a', 'b'], { ttlMs: 60_000 });
  const { child } = startActor('wait', nodes);
  locker.acquireFenced('b', { waitMs: Infinity }).catch(() => {});
  await until('both entries', async () => (await onAll(nodes, 'ZCARD', LINE)).every((size) => size === 2));
  child.kill('SIGKILL');
  await untilOnAll(nodes, 1, 'ZCARD', LINE);
});

test('a holder that just expires is followed', async () => {
  const holder = await lockerOn(nodes).acquireFenced('a', { ttlMs: 400 });
  expect((await lockerOn(nodes).acquireFenced('a')).value).toBeGreaterThan(holder.value);
  expect(holder.remainingMs).toBe(0);
});

test('a release that wakes nobody is noticed', async () => {
  await onAll(nodes, 'SET', 'lock:a', 'another library', 'PX', 600_000);
  const locker = await connectedLocker(nodes);
  const waiting = locker.acquireFenced('a');
  await untilWaiters(locker, 'a', 1);
  await onAll(nodes, 'DEL', 'lock:a');
  expect(await (await waiting).release()).toBe(true);
});

test('a user without channel rights can release and wait', async () => {
  await onAll(nodes, 'ACL', 'SETUSER', 'mute', 'on', '>secret', '~*', '+@all', 'resetchannels');
  const urls = nodes.map(({ url }) => url.replace('//', '//mute:secret@'));
  const [a, b] = [lockerOn(urls), lockerOn(urls)];
  const holder = await a.acquireFenced('a', { ttlMs: 600_000 });
  const waiting = b.acquireFenced('a');
  await untilWaiters(a, 'a', 1);
  expect(await holder.release()).toBe(true);
  expect(await (await waiting).release()).toBe(true);
});

test('a waiter that reaches only a minority does not block the line there', async () => {
  const proxies = await proxiesTo(nodes);
  const [cutOff, locker] = [await connectedLocker(proxies), await connectedLocker(nodes)];
  const holder = await locker.acquireFenced('a');
  cutOff.acquireFenced('a', { waitMs: Infinity }).catch(() => {});
  await untilWaiters(locker, 'a', 1);
  await Promise.all([proxies[1].stop(), proxies[2].stop(), nodes[2].kill()]);
  await holder.release();
  expect(await (await locker.acquireFenced('a')).release()).toBe(true);
});

test('a waiter that is kept from a majority by a leftover and a partition lets others pass', async () => {
  await found(nodes);
  const [proxy] = await proxiesTo([nodes[2]]);
  await proxy.stop();
  await nodes[1].call('SET', 'lock:a', 'leftover', 'PX', 600_000);
  lockerOn([nodes[0], nodes[1], proxy])
    .acquireFenced('a', { waitMs: Infinity })
    .catch(() => {});
  await untilOnAll([nodes[0]], 1, 'ZCARD', LINE);
  expect(await (await lockerOn(nodes).acquireFenced('a')).release()).toBe(true);
});

test("a dead waiter's place does not outlast a node's clock being set back", async () => {
  await addPlace(nodes, 'a', 3_600_000);
  expect(await lockerOn(nodes).tryAcquireFenced('a')).not.toBeNull();
});

test('a place that comes back after its waiter has left does not live on the heartbeat of the others', async () => {
  const [locker, other] = [await connectedLocker(nodes), await connectedLocker(nodes)];
  const [holder] = [await other.acquireFenced('a'), await other.acquireFenced('b', { ttlMs: 600_000 })];
  const impatient = new AbortController();
  const leaving = locker.acquireFenced('a', { signal: impatient.signal }).catch(() => {});
  await untilWaiters(locker, 'a', 1);
  const [place] = await nodes[0].call('ZRANGE', LINE, 0, 0);
  locker.acquireFenced('b', { waitMs: Infinity }).catch(() => {});
  await untilWaiters(locker, 'b', 1);
  impatient.abort();
  await leaving;
  await untilWaiters(locker, 'a', 0);

  // As a snapshot or a delayed request would. It is behind many pages of the line's other places.
  for (let key = 0; key < 150; key++) await addPlace(nodes, `${key}`, 60_000);
  await onAll(nodes, 'ZADD', LINE, 0, place);
  await holder.release();
  expect(await other.tryAcquireFenced('a', { waitMs: 10_000 })).not.toBeNull();
  expect((await locker.inspect('b')).waiters).toBe(1);
});
