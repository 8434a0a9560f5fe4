import { createFence } from '@fenced-redlock/fencing-pg';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { startProxy } from '../servers/index.ts';
import { SET_BALANCE } from '../support/bank.ts';
import { useServers } from '../support/processes.ts';

const { servers, newLocker, newProcess, newBank } = useServers(3);
const STALE = { code: 'STALE_TOKEN' };
const UNAVAILABLE = { code: 'FENCE_UNAVAILABLE' };

// These leases outlast the test, so only a release can free the key.
const LONG = { ttlMs: 600_000 };

async function expectFreed(key) {
  const holders = () => Promise.all(servers.nodes.map((node) => node.call('EXISTS', `lock:${key}`)));
  await expect.poll(holders, { timeout: 10_000 }).toEqual([0, 0, 0]);
}

test('with Postgres down, no token is returned and the Redis lock is freed', async () => {
  const { fence, balance } = await newBank();
  const locker = newLocker({ fence });
  await servers.postgres.crash();
  try {
    await expect(locker.acquireFenced('down', { ...LONG, waitMs: 1000 })).rejects.toMatchObject(UNAVAILABLE);
    await expectFreed('down');
  } finally {
    await servers.postgres.restart();
  }
  await expect.poll(() => balance(), { timeout: 20_000 }).toBe(100);
  await fence.fencedUpdate(await locker.acquireFenced('down'), SET_BALANCE, [150]);
  expect(await balance()).toBe(150);
});

test('with Postgres silent, the acquisition ends by its deadline and the Redis lock is freed', async () => {
  const { url } = await newBank();
  await using proxy = await startProxy(url);
  const pool = new pg.Pool({ connectionString: proxy.url }).on('error', () => {});
  onTestFinished(() => pool.end());
  await pool.query('select');
  proxy.stall();
  const locker = newLocker({ fence: createFence({ pool }) });
  await expect(locker.acquireFenced('silent', { ...LONG, waitMs: 500 })).rejects.toMatchObject(UNAVAILABLE);
  await expectFreed('silent');
});

test('a token from a locker with no fence attached is refused as unclaimed', async () => {
  const { fence, balance } = await newBank();
  const token = await newLocker().acquireFenced('unclaimed');
  await expect(fence.fencedUpdate(token, SET_BALANCE, [110])).rejects.toMatchObject({
    code: 'UNCLAIMED_TOKEN',
  });
  expect(await balance()).toBe(100);
});

test('one token is claimed in each of several fences, above the one that is furthest ahead', async () => {
  const banks = [await newBank(), await newBank()];
  const ahead = Date.now() * 1100;
  await banks[1].fence.claim({ keys: ['several'], value: ahead, owner: 'a client with a wrong clock' });
  const locker = newLocker({ fence: banks.map(({ fence }) => fence) });

  const first = await locker.acquireFenced('several');
  expect(first.value).toBeGreaterThan(ahead);
  for (const { fence } of banks) await fence.fencedUpdate(first, SET_BALANCE, [110]);
  await first.release();

  await locker.acquireFenced('several');
  for (const { fence, balance } of banks) {
    await expect(fence.fencedUpdate(first, SET_BALANCE, [0])).rejects.toMatchObject(STALE);
    expect(await balance()).toBe(110);
  }
});

test('forceRelease shuts the old token out before anyone else acquires', async () => {
  const { fence, balance } = await newBank();
  const old = await newLocker({ fence }).acquireFenced('forced', LONG);
  await fence.fencedUpdate(old, SET_BALANCE, [110]);

  const operator = newLocker({ fence });
  await operator.forceRelease('forced');
  await expect(fence.fencedUpdate(old, SET_BALANCE, [0])).rejects.toMatchObject(STALE);
  expect(await balance()).toBe(110);
  expect((await operator.acquireFenced('forced')).value).toBeGreaterThan(old.value);
});

test('a token sent as JSON writes from another process, until it is superseded', async () => {
  const { url, fence, balance } = await newBank();
  const other = await newProcess(url);
  const locker = newLocker({ fence });
  const token = await locker.acquireFenced('json', LONG);

  await other.call('fencedUpdate', SET_BALANCE, [110], token);
  await token.release();
  await locker.acquireFenced('json');
  await expect(other.call('fencedUpdate', SET_BALANCE, [0], token)).rejects.toMatchObject(STALE);
  expect(await balance()).toBe(110);
});

test('an adopted token writes and releases after its first process has died', async () => {
  const { url, balance } = await newBank();
  const [first, second] = await Promise.all([newProcess(url), newProcess(url)]);
  const json = await first.call('acquire', 'adopted', LONG.ttlMs);
  await first.stop();

  expect(await second.call('adopt', json)).toEqual({ ...json, adoption: expect.any(String) });
  await second.call('fencedUpdate', SET_BALANCE, [110]);
  expect(await balance()).toBe(110);
  expect(await second.call('release')).toBe(true);
  await expectFreed('adopted');
});
