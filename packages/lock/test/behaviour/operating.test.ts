import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../../../../test/servers/index.ts';
import { expectOneWinner } from '../../../../test/support/adoptions.ts';
import { onEachBackend, untilFree } from '../../../../test/support/backends.ts';
import { failure } from '../../../../test/support/failure.ts';
import { freshKey } from '../../../../test/support/lockers.ts';
import { LONG } from '../../../../test/support/rivals.ts';

onEachBackend(({ patientLocker }) => {
  const LOST = { code: 'LOCK_LOST' };

  const handedOver = async () => JSON.stringify(await (await patientLocker()).acquireFenced(freshKey()));

  test.each(['another', 'the same'])('a JSON that was adopted is lost to %s locker', async (which) => {
    const [json, first] = [await handedOver(), await patientLocker()];
    const token = await first.adopt(json);
    const second = which === 'another' ? await patientLocker() : first;
    expect(await failure(second.adopt(json))).toMatchObject(LOST);
    await token.extend();
    expect(await token.release()).toBe(true);
  });

  test('of two calls on one locker that race to adopt, one wins', async () => {
    const [json, locker] = [await handedOver(), await patientLocker()];
    await expectOneWinner([locker.adopt(json), locker.adopt(json)]);
  });

  test("an adopter hands on by its own token's JSON, which can be adopted once too", async () => {
    const [original, a, b, c] = [
      await handedOver(),
      await patientLocker(),
      await patientLocker(),
      await patientLocker(),
    ];
    const first = await a.adopt(original);
    const json = JSON.stringify(first);
    expect(JSON.parse(json)).toEqual({ ...JSON.parse(original), adoption: expect.anything() });

    const second = await b.adopt(json);
    for (const used of [original, json]) expect(await failure(c.adopt(used))).toMatchObject(LOST);
    expect(await failure(first.extend())).toMatchObject(LOST);
    const third = await c.adopt(JSON.parse(JSON.stringify(second)));
    expect(third.value).toBe(first.value);
    expect(await third.release()).toBe(true);
  });

  // No renewal is due for minutes, so only the news of the forced release can abort these signals.
  test.each([
    ['a plain lease', (locker) => locker.acquireFenced('a')],
    ['a renewing lease', (locker) => locker.acquireFenced('a', { autoExtend: true })],
    ['a lease on several keys', (locker) => locker.acquireFenced(['a', 'b'])],
    [
      'an adopted lease',
      async (locker) => locker.adopt(JSON.stringify(await (await patientLocker()).acquireFenced('a'))),
    ],
  ])("forceRelease aborts the signal of %s, and no other lease's", async (_, acquire) => {
    const holder = await patientLocker();
    const [token, bystander] = [await acquire(holder), await holder.acquireFenced('other')];
    const { signal } = token;
    expect(await (await patientLocker()).forceRelease('a')).toBe(true);

    await until('the signal', () => signal.aborted, 5000);
    expect(signal.reason).toMatchObject({ code: 'LOCK_LOST', reason: 'gone' });
    expect(token.remainingMs).toBe(0);
    for (const key of ['a', 'b']) await untilFree(holder, key);
    expect(await bystander.release()).toBe(true);
  });

  /** Starts work under `a` that goes on after its signal aborts, until `finish` is called. */
  async function startWork(locker, terms) {
    const finished = new AbortController();
    let token;
    const result = locker.withFenced('a', terms, async (given) => {
      token = given;
      await once(finished.signal, 'abort');
      return 'drained';
    });
    await until('the work to start', () => token);
    return { token, result, finish: () => finished.abort() };
  }

  test("close() aborts the work's signal, and keeps the key until the work has ended", async () => {
    const [locker, standby] = [await patientLocker(), await patientLocker()];
    const { token, result, finish } = await startWork(locker, { ttlMs: 30_000 });
    const closing = locker.close();
    await until('the signal', () => token.signal.aborted);
    expect(token.signal.reason).toMatchObject({ code: 'LOCK_LOST', reason: 'closed' });
    const early = await standby.tryAcquireFenced('a', { waitMs: 500 });
    finish();
    expect(early, 'a second holder').toBeNull();

    expect(await result).toBe('drained');
    await closing;
    expect(await standby.tryAcquireFenced('a', { waitMs: 1000 })).not.toBeNull();
  });

  test('close() waits for work that never ends only as long as its lease has left', async () => {
    const [locker, standby] = [await patientLocker(), await patientLocker()];
    const { token, finish } = await startWork(locker, { ttlMs: 1500 });
    const leaseEnd = performance.now() + token.remainingMs;
    await locker.close();
    // Timers may fire a little early.
    expect(performance.now()).toBeGreaterThan(leaseEnd - 50);
    expect(await standby.tryAcquireFenced('a', { waitMs: 1000 })).not.toBeNull();
    finish();
  });

  test('close() in the middle of forceRelease leaves the key free', async () => {
    const holder = await patientLocker();
    await holder.acquireFenced('a', LONG);
    let isClaiming = false;
    const slowFence = {
      claim() {
        isClaiming = true;
        return sleep(300);
      },
    };
    const operator = await patientLocker({ fence: slowFence });
    const forcing = operator.forceRelease('a');
    await until('the claim', () => isClaiming);
    await Promise.allSettled([forcing, operator.close()]);
    expect(await holder.tryAcquireFenced('a', { waitMs: 1000 })).not.toBeNull();
  });
});
