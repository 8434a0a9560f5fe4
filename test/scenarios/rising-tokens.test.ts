import { afterEach, expect, test, vi } from 'vitest';
import { SET_BALANCE } from '../support/bank.ts';
import { proxiesTo } from '../support/lockers.ts';
import { useServers } from '../support/processes.ts';

const { servers, newLocker: newDefaultLocker, newBank } = useServers(3);
// These tests are about what holds when a lock does get a second holder.
const newLocker = (options = {}) => newDefaultLocker({ recoveryMs: 0, ...options });
const YEAR_MS = 365 * 86_400_000;
const trueNow = Date.now;

const shiftClock = (years) => vi.spyOn(Date, 'now').mockImplementation(() => trueNow() + years * YEAR_MS);
const restartAllEmpty = () => Promise.all(servers.nodes.map((node) => node.restart({ keepData: false })));
afterEach(() => vi.restoreAllMocks());

async function nextValue(locker, keys) {
  await using token = await locker.acquireFenced(keys);
  return token.value;
}

test('with no fence, the clock keeps tokens rising after every node restarts empty', async () => {
  const locker = newLocker();
  const before = await nextValue(locker, 'clock');
  await restartAllEmpty();
  expect(await nextValue(locker, 'clock')).toBeGreaterThan(before);
});

test('with a fence, tokens rise after every node restarts empty although the clocks are behind it', async () => {
  const { fence } = await newBank();
  // The nodes' clocks cannot be set back here, so the token is put ahead of them.
  await fence.claim({ keys: ['wiped'], value: (Date.now() + YEAR_MS) * 1000, owner: 'an earlier holder' });
  const earlier = newLocker({ fence });
  const before = await nextValue(earlier, 'wiped');
  await earlier.close();
  await restartAllEmpty();
  shiftClock(-10);

  // Redis and the clock alone now give a lower token, so the rise below is the fence's doing.
  expect(await nextValue(newLocker(), 'wiped')).toBeLessThan(before);
  expect(await nextValue(newLocker({ fence }), 'wiped')).toBeGreaterThan(before);
});

test('a holder whose lock every node forgot is fenced off by the next', async () => {
  const { fence, balance } = await newBank();
  const proxies = await proxiesTo(servers.nodes);
  const cutOff = newLocker({ fence, nodes: proxies.map(({ url }) => url) });
  const first = await cutOff.acquireFenced('forgotten', { ttlMs: 60_000 });
  // A holder that can reach the nodes would find out by itself.
  await Promise.all(proxies.map((proxy) => proxy.stop()));
  await restartAllEmpty();
  shiftClock(-10);
  const second = await newLocker({ fence }).acquireFenced('forgotten');

  expect(first.remainingMs).toBeGreaterThan(0);
  await fence.fencedUpdate(second, SET_BALANCE, [150]);
  await expect(fence.fencedUpdate(first, SET_BALANCE, [110])).rejects.toMatchObject({ code: 'STALE_TOKEN' });
  expect(await balance()).toBe(150);
});

test('a fence that is ahead of Redis lifts that key, on the nodes too, and no other key', async () => {
  const { fence } = await newBank();
  const ahead = (Date.now() + 20 * YEAR_MS) * 1000;
  await fence.claim({ keys: ['ahead'], value: ahead, owner: 'a client with a wrong clock' });
  const locker = newLocker({ fence });

  const lifted = await nextValue(locker, 'ahead');
  expect(lifted).toBeGreaterThan(ahead);
  expect(await nextValue(newLocker(), 'ahead')).toBeGreaterThan(lifted);
  expect(await nextValue(locker, 'bystander')).toBeLessThan(ahead);
});

test('one try for several keys clears the highest of their fences', async () => {
  const { fence } = await newBank();
  const keys = ['a', 'b', 'c', 'd', 'e', 'f'];
  const values = keys.map((_, index) => (Date.now() + (index + 1) * YEAR_MS) * 1000);
  for (const [index, key] of keys.entries())
    await fence.claim({ keys: [key], value: values[index], owner: 'old' });
  await using token = await newLocker({ fence, timeoutMs: 10_000 }).tryAcquireFenced(keys);
  expect(token.value).toBeGreaterThan(Math.max(...values));
});
