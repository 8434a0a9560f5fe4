import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect } from 'vitest';
import { addDocumentedUser } from '../../../test/deployments/acl-rules.ts';
import { until } from '../../../test/servers/index.ts';
import { onAll, untilAnswering, untilOnAll } from '../../../test/support/lockers.ts';
import {
  disconnect,
  expectKeptThrough,
  LONG,
  RECOVERY_MS,
  untilGranting,
} from '../../../test/support/rivals.ts';
import { test } from '../../../test/support/stage.ts';

const RECOVERY = { recoveryMs: RECOVERY_MS };

const restartAll = (nodes) => Promise.all(nodes.map((node) => node.restart()));

async function restartInTurn(nodes, apartMs) {
  for (const node of nodes) {
    await node.restart();
    if (node !== nodes.at(-1)) await sleep(apartMs);
  }
}

const WAYS_TO_FORGET = [
  { fault: 'all nodes restart at once', count: 3, forget: restartAll },
  { fault: 'a majority restarts', count: 3, forget: (nodes) => restartAll(nodes.slice(1)) },
  { fault: 'the only node restarts', count: 1, forget: restartAll },
  { fault: 'all nodes get FLUSHDB', count: 3, forget: (nodes) => onAll(nodes, 'FLUSHDB') },
  { fault: 'the only node gets FLUSHDB', count: 1, forget: (nodes) => onAll(nodes, 'FLUSHDB') },
  {
    fault: 'all nodes restart from an old snapshot',
    count: 3,
    forget: (nodes) => Promise.all(nodes.map((node) => node.restartFromSnapshot())),
  },
];

describe.concurrent('a holder that can reach the nodes keeps its lease, and stays the only one', () => {
  test.for([
    { lease: 'a long lease', terms: LONG, apartMs: 200 },
    { lease: 'a long lease', terms: LONG, apartMs: RECOVERY_MS + 200 },
    { lease: 'a renewing lease', terms: { ttlMs: 60_000, autoExtend: true }, apartMs: 200 },
    { lease: 'a lease at maxHoldMs', terms: { ...LONG, autoExtend: true, maxHoldMs: 60_000 }, apartMs: 200 },
  ])('with $lease, when nodes restart $apartMs ms apart', async ({ terms, apartMs }, { stage }) => {
    const nodes = await stage.nodes(3);
    const [holder, rival] = [
      await stage.runningLocker(nodes, RECOVERY),
      await stage.runningLocker(nodes, RECOVERY),
    ];
    await expectKeptThrough(
      () => restartInTurn(nodes, apartMs),
      await holder.acquireFenced('a', terms),
      rival,
    );
  });

  test.for(WAYS_TO_FORGET)('when $fault', async ({ count, forget }, { stage }) => {
    const nodes = await stage.nodes(count);
    const [holder, rival] = [
      await stage.runningLocker(nodes, RECOVERY),
      await stage.runningLocker(nodes, RECOVERY),
    ];
    await onAll(nodes, 'SAVE');
    await expectKeptThrough(() => forget(nodes), await holder.acquireFenced('a', LONG), rival);
  });

  test('as the documented user, who may not call INFO', async ({ stage }) => {
    const nodes = await stage.nodes(3);
    const urls = await Promise.all(nodes.map((node) => addDocumentedUser(node)));
    const [holder, rival] = [
      await stage.runningLocker(urls, RECOVERY),
      await stage.runningLocker(urls, RECOVERY),
    ];
    await expectKeptThrough(() => onAll(nodes, 'FLUSHDB'), await holder.acquireFenced('a', LONG), rival);
  });

  test('against a locker that starts after a majority has restarted', async ({ stage }) => {
    const nodes = await stage.nodes(3);
    const token = await (await stage.runningLocker(nodes, RECOVERY)).acquireFenced('a', LONG);
    await restartAll(nodes.slice(1));
    await expectKeptThrough(() => {}, token, stage.newLocker(nodes, RECOVERY));
  });
});

describe.concurrent('a holder that is cut off has no rival until its lease of recoveryMs is over', () => {
  test.for(WAYS_TO_FORGET)('when $fault', async ({ count, forget }, { stage }) => {
    const nodes = await stage.nodes(count);
    const proxies = await stage.proxies(nodes);
    const [holder, rival] = [
      await stage.runningLocker(proxies, RECOVERY),
      await stage.runningLocker(nodes, RECOVERY),
    ];
    await onAll(nodes, 'SAVE');
    const token = await holder.acquireFenced('a', { ttlMs: RECOVERY_MS });
    disconnect(proxies);
    await forget(nodes);
    await rival.acquireFenced('a', { waitMs: 40_000 });
    expect(token.remainingMs, 'what the first holder has left').toBe(0);
  });
});

describe.concurrent('a lease that is put back', () => {
  test('does not last past its own end', async ({ stage }) => {
    const nodes = await stage.nodes(3);
    const token = await (await stage.runningLocker(nodes, RECOVERY)).acquireFenced('a', { ttlMs: 60_000 });
    await until('the lease to age', () => token.remainingMs < 57_000);
    await restartAll(nodes);
    await untilOnAll(nodes, token.owner, 'GET', 'lock:a');
    for (const leftMs of await onAll(nodes, 'PTTL', 'lock:a')) expect(leftMs).toBeLessThan(58_500);
  });

  test('is never one that was released while the nodes were away', async ({ stage }) => {
    const nodes = await stage.nodes(3);
    const holder = await stage.runningLocker(nodes, RECOVERY);
    const [released, kept] = [await holder.acquireFenced('a', LONG), await holder.acquireFenced('b', LONG)];
    await Promise.all(nodes.map((node) => node.kill()));
    await released.release();
    await restartAll(nodes);
    await untilOnAll(nodes, kept.owner, 'GET', 'lock:b');
    expect(await onAll(nodes, 'EXISTS', 'lock:a')).toEqual([0, 0, 0]);
  });

  test.for([
    { votes: 'every vote', unheard: 0 },
    { votes: 'only two votes', unheard: 1 },
  ])(
    'gives way to one that replaced it by force and heard $votes, and its holder is told',
    async ({ unheard }, { stage }) => {
      const nodes = await stage.nodes(3);
      const [oldPath, newPath] = [await stage.proxies(nodes), await stage.proxies(nodes)];
      // Long enough for two holders to reconnect, one after the other.
      const options = { recoveryMs: 4 * RECOVERY_MS };
      const [first, second] = [
        await stage.runningLocker(oldPath, options),
        await stage.runningLocker(newPath, options),
      ];
      const forced = await first.acquireFenced('a', LONG);
      await untilAnswering(first, 3);
      const reconnectOld = disconnect(oldPath);
      await second.forceRelease('a');
      for (const proxy of newPath.slice(0, unheard)) proxy.stall('replies');
      const rightful = await second.acquireFenced('a', LONG);
      await untilAnswering(second, 3 - unheard);
      const reconnectNew = disconnect(newPath);
      for (const proxy of newPath) proxy.resume();
      await restartAll(nodes);

      reconnectOld();
      await untilOnAll(nodes, forced.owner, 'GET', 'lock:a');
      await untilAnswering(first, 3);
      await forced.extend();
      // Its locker checks the lease once more for each node that has returned. Those checks must come first.
      await sleep(1000);
      reconnectNew();
      await until('the forced holder to be told', () => forced.signal.aborted, 20_000);
      expect(forced.signal.reason).toMatchObject({ code: 'LOCK_LOST', reason: 'gone' });
      await untilOnAll(nodes, rightful.owner, 'GET', 'lock:a');
      await rightful.extend();
      await expect(forced.extend()).rejects.toMatchObject({ code: 'LOCK_LOST' });
    },
  );

  test('also returns to blank nodes that a new locker has reached first', async ({ stage }) => {
    const nodes = await stage.nodes(3);
    const proxies = await stage.proxies(nodes);
    const holder = await stage.runningLocker(proxies, RECOVERY);
    const token = await holder.acquireFenced('a', LONG);
    const reconnect = disconnect(proxies);
    await restartAll(nodes);
    const newcomer = await stage.runningLocker(nodes, RECOVERY);
    reconnect();
    await untilOnAll(nodes, token.owner, 'GET', 'lock:a');
    await expectKeptThrough(() => {}, token, newcomer);
  });
});

describe.concurrent('a lease that was won on a bare majority', () => {
  test('is put on the third node, and so outlives a restart that its holder cannot see', async ({
    stage,
  }) => {
    const nodes = await stage.nodes(3);
    const proxies = await stage.proxies(nodes);
    const [holder, rival] = [
      await stage.runningLocker(proxies, RECOVERY),
      await stage.runningLocker(nodes, RECOVERY),
    ];
    // What the loser of a race leaves for a moment.
    await nodes[2].call('SET', 'lock:a', 'loser', 'PX', 100);
    const token = await holder.acquireFenced('a', LONG);
    await untilOnAll(nodes, token.owner, 'GET', 'lock:a');

    disconnect(proxies);
    await nodes[0].restart();
    await untilAnswering(rival, 3);
    await untilGranting(rival);
    expect(await rival.tryAcquireFenced('a', { waitMs: RECOVERY_MS + 500 })).toBeNull();
  });

  test('ends up on every node, whichever of four racing lockers won it', async ({ stage }) => {
    const nodes = await stage.nodes(3);
    const lockers = [];
    for (let i = 0; i < 4; i++) {
      const proxies = await stage.proxies(nodes);
      lockers.push(await stage.runningLocker(proxies, { timeoutMs: 10_000 }));
      // Each locker is far from another node, so that their requests arrive in different orders.
      proxies[i % 3].delay(20, 'requests');
    }
    for (const key of ['a', 'b', 'c', 'd', 'e']) {
      const tokens = await Promise.all(lockers.map((locker) => locker.tryAcquireFenced(key, LONG)));
      const winners = tokens.filter(Boolean);
      expect(winners).toHaveLength(1);
      await untilOnAll(nodes, winners[0].owner, 'GET', `lock:${key}`);
    }
  });
});
