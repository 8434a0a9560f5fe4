import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect } from 'vitest';
import { failure } from '../../../test/support/failure.ts';
import { COUNTERS, onAll, untilAnswering } from '../../../test/support/lockers.ts';
import { LONG } from '../../../test/support/rivals.ts';
import { test } from '../../../test/support/stage.ts';

/** A recovery that began would outlast the test, so a lock that is granted shows that none was needed. */
const ENDLESS = { recoveryMs: 600_000, timeoutMs: 10_000 };
const AT_ONCE = { waitMs: 0 };

async function expectGranted(locker, key) {
  const token = await locker.acquireFenced(key, AT_ONCE);
  expect(await token.release()).toBe(true);
}

describe.concurrent('nobody waits for a recovery', () => {
  test.for([1, 3])('at a first start on %i blank nodes', async (count, { stage }) => {
    await expectGranted(stage.newLocker(await stage.nodes(count), ENDLESS), 'a');
  });

  test.for([0, 15])(
    'when ten lockers start %i ms apart, and reach the nodes in different orders',
    async (apartMs, { stage }) => {
      const nodes = await stage.nodes(3);
      const paths = await Promise.all(Array.from({ length: 10 }, () => stage.proxies(nodes)));
      const starts = paths.map(async (proxies, i) => {
        for (const [n, proxy] of proxies.entries()) proxy.delay(((i + n) % 3) * 20, 'requests');
        await sleep(i * apartMs);
        await expectGranted(stage.newLocker(proxies, ENDLESS), `key-${i}`);
      });
      await Promise.all(starts);

      // No node was left out: each one's vote is needed in turn.
      for (const absent of nodes) {
        const proxies = await stage.proxies(nodes);
        const locker = await stage.runningLocker(proxies, ENDLESS);
        proxies[nodes.indexOf(absent)].stall();
        await expectGranted(locker, `without-${absent.port}`);
        proxies[nodes.indexOf(absent)].resume();
      }
    },
  );

  test('on nodes that release 0.1 used last, whose counters still count', async ({ stage }) => {
    const nodes = await stage.nodes(3);
    const lastToken = (Date.now() + 30_000) * 1000;
    await onAll(nodes, 'ZADD', COUNTERS, lastToken, 'lock:a');
    const token = await stage.newLocker(nodes, ENDLESS).acquireFenced('a', AT_ONCE);
    expect(token.value).toBeGreaterThan(lastToken);
  });

  test('after a minority has restarted', async ({ stage }) => {
    const nodes = await stage.nodes(3);
    const locker = await stage.runningLocker(nodes, ENDLESS);
    const held = await locker.acquireFenced('held', LONG);
    await nodes[0].restart();
    await expectGranted(locker, 'a');
    await untilAnswering(locker, 3);
    await expectGranted(locker, 'a');
    await expectGranted(stage.newLocker(nodes, ENDLESS), 'a');
    await held.extend();
  });

  test('with recoveryMs: 0', async ({ stage }) => {
    const nodes = await stage.nodes(3);
    const locker = await stage.runningLocker(nodes, { ...ENDLESS, recoveryMs: 0 });
    await onAll(nodes, 'FLUSHDB');
    await expectGranted(locker, 'a');
  });
});

test.concurrent('during a recovery, old and new lockers report an outage that names recoveryMs', async ({
  stage,
}) => {
  const nodes = await stage.nodes(3);
  const running = await stage.runningLocker(nodes, ENDLESS);
  await Promise.all([nodes[0].restart(), nodes[1].restart()]);
  for (const locker of [running, stage.newLocker(nodes, ENDLESS)]) {
    const error = await failure(locker.acquireFenced('a', { waitMs: 1000 }));
    expect(error).toMatchObject({ code: 'NO_QUORUM', message: expect.stringContaining('recoveryMs') });
    const recovering = error.failures.find(({ recoveringMs }) => recoveringMs > 0);
    expect(recovering.cause.message).toContain(`for another ${recovering.recoveringMs} ms`);
  }
});

test('a recoveryMs that is no duration is refused', async ({ stage }) => {
  const nodes = await stage.nodes(1);
  for (const recoveryMs of [-1, Number.NaN, '1000']) {
    expect(() => stage.newLocker(nodes, { recoveryMs })).toThrow(/^recoveryMs must be/);
  }
});
