import { expect, test } from 'vitest';
import { until } from '../../../../test/servers/index.ts';
import { gate, onEachBackend, untilFree } from '../../../../test/support/backends.ts';
import { failure } from '../../../../test/support/failure.ts';
import { KINDS } from '../../../../test/support/kinds.ts';
import { aborted, untilWaiters } from '../../../../test/support/lockers.ts';

const OOPS = new Error('oops');
const next = async (statuses) => (await statuses.next()).value;

onEachBackend(({ patientLocker }) => {
  test("lead gives the work's own result or error, and releases", async () => {
    const locker = await patientLocker();
    expect(await locker.lead('a', async () => 7)).toBe(7);
    expect(await failure(locker.lead('a', () => Promise.reject(OOPS)))).toBe(OOPS);
    await untilFree(locker, 'a');
  });

  test('a leader renews its lease, and its standby waits beyond waitMs and takes over at the abort', async () => {
    const [first, second] = [await patientLocker(), await patientLocker({ waitMs: 10 })];
    const stop = new AbortController();
    const terms = [];
    const leading = first.lead('a', { signal: stop.signal, ttlMs: 2000, label: 'first' }, async (token) => {
      terms.push(token);
      await aborted(token.signal);
      expect(await second.tryAcquireFenced('a'), 'a second leader').toBeNull();
      throw token.signal.reason;
    });
    await until('a leader', () => terms[0]);
    const standby = second.lead('a', (token) => token.value);
    expect(await first.tryAcquireFenced('a', { waitMs: 2200 })).toBeNull();
    expect(await first.inspect('a')).toMatchObject({ label: 'first', waiters: 1 });
    stop.abort();
    expect(await leading).toBeUndefined();
    expect(await standby).toBeGreaterThan(terms[0].value);
    expect(terms).toHaveLength(1);
  });

  test("a cancelled standby's work never runs", async () => {
    const [leader, standby] = [await patientLocker(), await patientLocker()];
    const token = await leader.acquireFenced('a');
    const stop = new AbortController();
    let runs = 0;
    const waiting = standby.lead('a', { signal: stop.signal }, () => ++runs);
    await untilWaiters(leader, 'a', 1);
    stop.abort();
    await token.release();
    expect([await waiting, await standby.lead('a', { signal: stop.signal }, () => ++runs)]).toEqual([
      undefined,
      undefined,
    ]);
    expect(runs).toBe(0);
  });

  test('after a loss, a leader campaigns again once its work has settled, under a higher token', async () => {
    const [leader, operator] = [await patientLocker(), await patientLocker()];
    const { opened, open } = gate();
    const terms = [];
    const leading = leader.lead('a', async (token) => {
      if (terms.push(token) > 1) return 'second term';
      await opened;
      throw OOPS;
    });
    await until('a term', () => terms[0]);
    await operator.forceRelease('a');
    await aborted(terms[0].signal);
    await operator.withFenced('a', () => {});
    expect(terms).toHaveLength(1);
    open();
    expect(await leading).toBe('second term');
    expect(terms[1].value).toBeGreaterThan(terms[0].value);
  });

  test('close ends a campaign with LOCKER_CLOSED', async () => {
    const locker = await patientLocker();
    await (await patientLocker()).acquireFenced('a');
    const campaign = failure(locker.lead('a', () => {}));
    await locker.close();
    expect(await campaign).toMatchObject({ code: 'LOCKER_CLOSED' });
  });

  test.each(Object.keys(KINDS))(
    'watch follows a %s holder, its adopter and a forced release',
    async (kind) => {
      const [watcher, holder] = [await patientLocker(), await patientLocker()];
      const statuses = watcher.watch('a');
      expect(await next(statuses)).toMatchObject({ key: 'a', state: 'free' });
      const token = await holder.acquireFenced('a', { ...KINDS[kind], label: 'first' });
      expect(await next(statuses)).toMatchObject({ label: 'first', token: token.value, mode: token.mode });
      await token.extend();
      await holder.adopt(token, { label: 'second' });
      expect(await next(statuses)).toMatchObject({ label: 'second', token: token.value, waiters: 0 });
      await holder.forceRelease('a');
      expect(await next(statuses)).toMatchObject({ state: 'free' });
    },
  );

  test('watch sees an expiry, which nobody announces', async () => {
    const [watcher, holder] = [await patientLocker(), await patientLocker()];
    const token = await holder.acquireFenced('a', { minHoldMs: 1500 });
    const statuses = watcher.watch('a');
    expect((await next(statuses)).state).toBe('held');
    await token.release();
    await holder.close();
    expect((await next(statuses)).state).toBe('free');
  });

  test('a slow consumer is not given the changes that it has missed', async () => {
    const [watcher, holder] = [await patientLocker(), await patientLocker()];
    const statuses = watcher.watch('a');
    await next(statuses);
    for (let n = 0; n < 30; n++)
      await holder.withFenced('a', { label: 'missed' }, () => watcher.inspect('a'));
    await holder.acquireFenced('a', { label: 'latest' });
    let stale = 0;
    while ((await next(statuses)).label !== 'latest') stale++;
    // Its look at the latest change may still have been on its way.
    expect(stale).toBeLessThan(3);
  });

  test('1,000 keys can be watched, until the signal aborts', async () => {
    const [watcher, holder] = [await patientLocker(), await patientLocker()];
    const stop = new AbortController();
    const keys = Array.from({ length: 1000 }, (_, n) => `key ${n}`);
    const watches = keys.map((key) => watcher.watch(key, { signal: stop.signal }));
    await Promise.all(watches.map(next));
    const tokens = await Promise.all(keys.map((key) => holder.acquireFenced(key)));
    const seen = await Promise.all(watches.map(next));
    expect(seen.map(({ owner }) => owner)).toEqual(tokens.map(({ owner }) => owner));
    const ends = watches.map((statuses) => statuses.next());
    stop.abort();
    expect((await Promise.all(ends)).filter(({ done }) => !done)).toEqual([]);
  });

  test('close ends a watch', async () => {
    const locker = await patientLocker();
    const statuses = locker.watch('a');
    await next(statuses);
    const [end] = await Promise.all([statuses.next(), locker.close()]);
    expect(end.done).toBe(true);
  });
});
