import { AsyncLocalStorage } from 'node:async_hooks';
import { getEventListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { LockBusyError } from '@fenced-redlock/lock';
import { expect, test } from 'vitest';
import { until } from '../../../../test/servers/index.ts';
import { onEachBackend } from '../../../../test/support/backends.ts';
import { failure } from '../../../../test/support/failure.ts';
import { untilWaiters } from '../../../../test/support/lockers.ts';

onEachBackend(({ newLocker, patientLocker }) => {
  test('a held key gives LOCK_BUSY when the wait ends', async () => {
    await (await newLocker()).acquireFenced('a');
    const startedAt = performance.now();
    const error = await failure((await newLocker()).acquireFenced('a', { waitMs: 200 }));
    expect(error).toBeInstanceOf(LockBusyError);
    expect(error).toMatchObject({ code: 'LOCK_BUSY', keys: ['a'] });
    expect(performance.now() - startedAt).toBeGreaterThanOrEqual(200);
  });

  test('LOCK_BUSY names the holder', async () => {
    const { owner } = await (await patientLocker({ label: 'web-3:211' })).acquireFenced('a');
    const locker = await patientLocker();
    for (const [keys, waitMs] of [
      ['a', 0],
      ['a', 100],
      [['0', 'a'], 100],
    ]) {
      const error = await failure(locker.acquireFenced(keys, { waitMs }));
      expect(error).toMatchObject({ code: 'LOCK_BUSY', message: expect.stringContaining('web-3:211') });
      expect(error.holder).toEqual({ owner, label: 'web-3:211', isThisLocker: false });
    }
  });

  test.each([0, 100])('LOCK_BUSY after %i ms says so when the holder is this locker', async (waitMs) => {
    const locker = await patientLocker({ label: 'web-3:211' });
    const { owner } = await locker.acquireFenced('a');
    const error = await failure(locker.acquireFenced('a', { waitMs }));
    expect(error).toMatchObject({ code: 'LOCK_BUSY', message: expect.stringContaining('this locker') });
    expect(error.holder).toEqual({ owner, label: 'web-3:211', isThisLocker: true });
  });

  test('a cancelled wait and one that times out leave no entry and no listener', async () => {
    const locker = await newLocker();
    await locker.acquireFenced('a');
    const stop = new AbortController();
    const { signal } = stop;
    const cancelled = Array.from({ length: 20 }, () => failure(locker.acquireFenced('a', { signal })));
    await untilWaiters(locker, 'a', 20);
    expect(getEventListeners(signal, 'abort')).toHaveLength(1);
    stop.abort();
    expect(new Set(await Promise.all(cancelled))).toEqual(new Set([signal.reason]));
    expect(getEventListeners(signal, 'abort')).toEqual([]);
    expect((await locker.inspect('a')).waiters).toBe(0);

    expect(await failure(locker.acquireFenced('a', { waitMs: 100 }))).toMatchObject({ code: 'LOCK_BUSY' });
    expect((await locker.inspect('a')).waiters).toBe(0);
    expect(await failure(locker.acquireFenced('b', { signal }))).toBe(signal.reason);
  });

  test('keys asked for in opposite orders do not deadlock', async () => {
    const orders = [
      ['a', 'b'],
      ['b', 'a'],
      ['c', 'b'],
      ['a', 'c'],
    ];
    const lockers = [await newLocker({ waitMs: 25_000 }), await newLocker({ waitMs: 25_000 })];
    const calls = lockers.flatMap((locker) =>
      Array.from({ length: 40 }, (_, i) => locker.withFenced(orders[i % 4], () => 1)),
    );
    expect(await Promise.all(calls)).toHaveLength(80);
  });

  test('single-key traffic does not starve a waiter for several keys', async () => {
    let stopped = false;
    let turns = 0;
    // Each key always has a next holder in line, so the two are never free by chance.
    const traffic = ['a', 'a', 'a', 'b', 'b', 'b'].map(async (key) => {
      const locker = await newLocker();
      while (!stopped)
        await locker.withFenced(key, () => new Promise((done) => setTimeout(done, 3, turns++)));
    });
    const locker = await newLocker();
    await until('traffic', () => turns > 20);
    const turnsBefore = turns;
    const turnsPassed = await locker.withFenced(['a', 'b'], () => turns - turnsBefore);
    stopped = true;
    await Promise.all(traffic);
    expect(turnsPassed).toBeLessThan(30);
  });

  test("a caller that queued claims in its own async context, not the last holder's", async () => {
    const request = new AsyncLocalStorage();
    const claimedIn = [];
    const locker = await newLocker({ fence: { claim: async () => claimedIn.push(request.getStore()) } });
    await Promise.all(['A', 'B', 'C'].map((id) => request.run(id, () => locker.withFenced('a', () => {}))));
    expect(claimedIn).toEqual(['A', 'B', 'C']);
  });

  test.each([
    { order: ['a', 'b'], waiter: 'another' },
    { order: ['b', 'a'], waiter: 'another' },
    { order: ['a', 'b'], waiter: 'the same' },
    { order: ['b', 'c', 'a'], waiter: 'another' },
  ])(
    'a holder takes $order in turn, past a waiter for all of them in $waiter locker',
    async ({ order, waiter }) => {
      const holder = await patientLocker();
      const other = waiter === 'another' ? await patientLocker() : holder;
      const [outer, ...inner] = order;
      const tokens = [await holder.acquireFenced(outer)];
      const waiting = other.acquireFenced(order.toSorted(), { waitMs: Infinity });
      waiting.catch(() => {});
      await until('the waiter', async () => (await holder.inspect(outer)).waiters > 0);

      for (const key of inner) tokens.push(await holder.acquireFenced(key, { waitMs: 5000 }));
      for (const token of tokens.reverse()) expect(await token.release()).toBe(true);
      expect(await (await waiting).release()).toBe(true);
    },
  );

  /** Runs `section` over and over, until the function that this returns is called. */
  function repeat(section) {
    let isStopped = false;
    const loop = (async () => {
      while (!isStopped) await section();
    })();
    loop.catch(() => {});
    return () => {
      isStopped = true;
      return loop;
    };
  }

  test('callers that nest and callers that ask for both keys at once all get their turns', async () => {
    const lockers = await Promise.all([0, 1, 2, 3].map(() => patientLocker({ waitMs: 10_000 })));
    let inside = 0;
    async function section() {
      expect(++inside).toBe(1);
      await sleep(1);
      inside--;
    }
    const nested = (locker) =>
      locker.withFenced('a', () => sleep(2).then(() => locker.withFenced('b', section)));
    const together = (locker) => locker.withFenced(['a', 'b'], section);
    const callers = lockers.map(async (locker, i) => {
      for (let turn = 0; turn < 15; turn++) await (i % 2 ? nested : together)(locker);
    });
    await Promise.all(callers);
  });

  test.each(['plain', 'nesting'])(
    'a waiter for two keys is not starved by %s callers that never leave both free',
    async (kind) => {
      const [first, second, waiter] = [await patientLocker(), await patientLocker(), await patientLocker()];
      let turns = 0;
      const work = () => sleep(20).then(() => turns++);
      const stops = [first, second].flatMap((locker) => [
        repeat(() => locker.withFenced('a', kind === 'plain' ? work : () => locker.withFenced('b', work))),
        repeat(() => locker.withFenced('b', work)),
      ]);
      await until('the keys to be busy', () => turns > 8);
      for (let i = 0; i < 3; i++) await waiter.withFenced(['a', 'b'], { waitMs: 10_000 }, () => {});
      await Promise.all(stops.map((stop) => stop()));
      // Nobody waits for a place to be given up, but every node has done that once it answers these.
      await Promise.all([first.inspect('a'), second.inspect('a')]);
      expect((await waiter.inspect('a')).waiters).toBe(0);
    },
  );
});
