import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { startProxy, until } from '../servers/index.ts';
import { connect, SET_BALANCE, token as tokenOf } from '../support/bank.ts';
import { failure } from '../support/failure.ts';
import { useServers } from '../support/processes.ts';
import { disconnect, LONG } from '../support/rivals.ts';

const { newLocker, newBank } = useServers(3);

/** A locker whose way to Postgres leads through a proxy. */
async function lockerBehindProxy(url) {
  const proxy = await startProxy(url);
  onTestFinished(() => proxy.stop());
  const { pool, fence } = connect(proxy.url);
  pool.on('error', () => {});
  return { proxy, fence, locker: newLocker({ fence }) };
}

test.each([Infinity, 30_000])(
  'a wait of %d ms rides out an outage of the fence at the hand-over',
  async (waitMs) => {
    const bank = await newBank();
    const { proxy, fence, locker } = await lockerBehindProxy(bank.url);
    const holder = newLocker({ fence: bank.fence });
    const key = `hand-over ${waitMs}`;
    const held = await holder.acquireFenced(key, LONG);
    const waiting = locker.acquireFenced(key, { waitMs });
    waiting.catch(() => {});
    await until('the waiter', async () => (await holder.inspect(key)).waiters > 0);

    const reconnect = disconnect([proxy]);
    const { attempts } = proxy;
    await held.release();
    await until('a claim to fail', () => proxy.attempts > attempts);
    await sleep(500);
    reconnect();

    await fence.fencedUpdate(await waiting, SET_BALANCE, [150]);
    expect(await bank.balance()).toBe(150);
  },
);

test('a wait that the outage outlasts is used up, reports FENCE_UNAVAILABLE and leaves the key free', async () => {
  const { proxy, locker } = await lockerBehindProxy((await newBank()).url);
  disconnect([proxy]);
  const startedAt = performance.now();
  const error = await failure(locker.acquireFenced('outlasted', { ...LONG, waitMs: 1000 }));
  expect(error).toMatchObject({ code: 'FENCE_UNAVAILABLE' });
  expect(performance.now() - startedAt).toBeGreaterThan(900);
  expect(await newLocker().tryAcquireFenced('outlasted', { waitMs: 5000 })).not.toBeNull();
});

test("a claim stops with its locker, and does not go on to end the holder's transaction", async () => {
  const { fence, hold, untilWaiting, fenceOf } = await newBank({ graceMs: 2500 });
  const holder = await hold(tokenOf(1, 'closing'));
  const locker = newLocker({ fence });
  const acquiring = failure(locker.acquireFenced('closing', { waitMs: 30_000 }));
  await untilWaiting();
  await locker.close();
  expect(await acquiring).toMatchObject({ code: 'LOCKER_CLOSED' });

  // Longer than a claim waits before it ends a transaction that is in its way.
  await holder.query('select pg_sleep(3)');
  expect(await fenceOf('closing')).toBe(1);
  expect((await holder.query('commit')).command).toBe('COMMIT');
});
