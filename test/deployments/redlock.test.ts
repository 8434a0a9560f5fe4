import { setTimeout as sleep } from 'node:timers/promises';
import Redlock5 from 'redlock';
import Redlock4 from 'redlock4';
import { describe, expect, test } from 'vitest';
import { useNodes } from '../support/lockers.ts';
import { lockerOver, openClients, placesOf, untilWaiting } from './rig.ts';

const servers = useNodes(3);

describe.each([
  ['4.2', Redlock4, (lock) => lock.unlock()],
  ['5 beta', Redlock5, (lock) => lock.release()],
])("beside npm redlock %s, with prefix ''", (_, Redlock, release) => {
  const theirs = async (retryCount = 0) =>
    new Redlock(await openClients('ioredis 5', placesOf(servers)), {
      retryCount,
      retryDelay: 10,
      retryJitter: 10,
    });
  const ours = () =>
    lockerOver(
      servers.map(({ url }) => url),
      { prefix: '' },
    );

  test('our lock keeps theirs out', async () => {
    const redlock = await theirs();
    const token = await ours().acquireFenced('locks:account:1');
    await expect(redlock.acquire(['locks:account:1'], 60_000)).rejects.toThrow(/attempts|quorum/);
    expect(await token.release()).toBe(true);
    await release(await (await theirs(1000)).acquire(['locks:account:1'], 60_000));
  });

  test('their lock keeps ours out, and a waiter follows its release', async () => {
    const lock = await (await theirs()).acquire(['key'], 600_000);
    const locker = ours();
    expect(await locker.tryAcquireFenced('key')).toBeNull();
    expect(await locker.inspect('key')).toMatchObject({
      state: 'held',
      owner: lock.value,
      label: null,
      token: null,
    });
    const waiting = locker.acquireFenced('key');
    await untilWaiting(locker, 'key');
    await release(lock);
    expect(await (await waiting).release()).toBe(true);
  });

  test('a waiter follows the expiry of their lock', async () => {
    const redlock = await theirs();
    const startedAt = performance.now();
    await redlock.acquire(['key'], 1500);
    await ours().acquireFenced('key');
    expect(performance.now() - startedAt).toBeGreaterThan(1490);
  });

  test('no update is lost while both contend', async () => {
    const [redlock, locker] = [await theirs(2000), ours()];
    let count = 0;
    const increment = async () => {
      const read = count;
      await sleep(2);
      count = read + 1;
    };
    const old = async () => {
      const lock = await redlock.acquire(['key'], 60_000);
      await increment();
      // It reports a failure if it held only a majority.
      await release(lock).catch(() => {});
    };
    const repeat = async (work) => {
      for (let i = 0; i < 15; i++) await work();
    };
    await Promise.all([repeat(old), repeat(() => locker.withFenced('key', increment))]);
    expect(count).toBe(30);
  });
});
