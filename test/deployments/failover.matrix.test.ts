import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, vi } from 'vitest';
import { cutOff, startCluster, startSentinel, until } from '../servers/index.ts';
import { expectKeptThrough, LONG, untilGranting } from '../support/rivals.ts';
import { test } from '../support/stage.ts';
import { clientOn } from './rig.ts';

// Every locker here has the default options, and every client is built as the manual builds it.
// The tests mostly wait for sentinels and for recoveries, so they all run at once.
vi.setConfig({ testTimeout: 120_000, maxConcurrency: 10 });

// A sentinel kills a server's connections as it demotes it, and that may strike the one that is asking.
const isReplica = async (server) => (await until('its role', () => server.call('ROLE')))[0] === 'slave';

describe.concurrent.each(['ioredis 6', 'node-redis'])('with %s, there is one holder', (library) => {
  const lockerAt = async (stage, place) => stage.runningLocker([await clientOn(stage, library, place)]);

  test('when Sentinel promotes a replica that never heard of the lock', async ({ stage }) => {
    const group = await stage.own(startSentinel());
    const [holder, rival] = [await lockerAt(stage, group), await lockerAt(stage, group)];
    await cutOff(group.replica, group.master);
    async function failOver() {
      await group.master.kill();
      await group.failover();
    }
    await expectKeptThrough(failOver, await holder.acquireFenced('a', LONG), rival);
  });

  test('after a planned SENTINEL FAILOVER, while the old master still takes writes', async ({ stage }) => {
    const group = await stage.own(startSentinel());
    const existing = await lockerAt(stage, group);
    const before = await existing.acquireFenced('before', LONG);
    await group.promote();
    const fresh = stage.newLocker([await clientOn(stage, library, group)]);

    // The existing locker takes a new key every so often, and the fresh one waits for each of them.
    const doubles = [];
    const giveUp = new AbortController();
    function contend(token) {
      return fresh.acquireFenced(token.keys, { waitMs: Infinity, signal: giveUp.signal }).then(
        () => token.remainingMs > 0 && doubles.push(token.keys[0]),
        (error) => giveUp.signal.aborted || doubles.push(error),
      );
    }
    const contests = [contend(before)];
    while (!(await isReplica(group.replica))) {
      const token = await existing.tryAcquireFenced(`key-${contests.length}`).catch(() => null);
      if (token) contests.push(contend(token));
      await sleep(200);
    }
    await untilGranting(fresh);
    await untilGranting(existing);
    // Time for the waiters to take any key that the new master thinks free.
    await sleep(1000);
    giveUp.abort();
    await Promise.all(contests);
    expect(doubles).toEqual([]);
    expect(await before.release()).toBe(true);
  });

  test.for(['dead', 'alive'])(
    'when a Cluster promotes a replica that never heard of the lock, with its master %s',
    async (fate, { stage }) => {
      const cluster = await stage.own(startCluster());
      const master = cluster.masterOf(await cluster.slotOf('{a}'));
      const replica = await cluster.addReplica(master);
      const [holder, rival] = [await lockerAt(stage, cluster), await lockerAt(stage, cluster)];
      await cutOff(replica, master);
      async function failOver() {
        if (fate === 'dead') await master.kill();
        await replica.call('CLUSTER', 'FAILOVER', 'TAKEOVER');
        if (fate === 'alive') await until('the old master to step down', () => isReplica(master));
      }
      await expectKeptThrough(failOver, await holder.acquireFenced('{a}', LONG), rival);
    },
  );
});
