import { expect, test } from 'vitest';
import { until } from '../../../../test/servers/index.ts';
import { gate, onEachBackend, untilFree } from '../../../../test/support/backends.ts';
import { failure } from '../../../../test/support/failure.ts';
import { KINDS } from '../../../../test/support/kinds.ts';
import { aborted, untilWaiters } from '../../../../test/support/lockers.ts';

const SHARED = { mode: 'shared' };
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

onEachBackend(({ patientLocker, commandCount }) => {
  const lockers = (count) => Promise.all(times(count, () => patientLocker()));

  test.each([SHARED, { limit: 3 }])('%o and an exclusive holder keep each other out', async (options) => {
    const [one, other] = await lockers(2);
    const sharers = [await one.acquireFenced('a', options), await other.acquireFenced('a', options)];
    for (const sharer of sharers) {
      expect(await other.tryAcquireFenced('a')).toBeNull();
      expect(await other.tryAcquireFenced(['0', 'a'])).toBeNull();
      expect(await sharer.release()).toBe(true);
    }
    const writer = await other.acquireFenced('a');
    expect(writer.value).toBeGreaterThan(Math.max(...sharers.map(({ value }) => value)));
    expect(await one.tryAcquireFenced('a', options)).toBeNull();
    await writer.release();
    expect((await one.acquireFenced('a', options)).value).toBeGreaterThan(writer.value);
  });

  test('callers of both kinds enter in order of arrival, and the sharers at the head together', async () => {
    const first = await patientLocker();
    const held = await first.acquireFenced('a', SHARED);
    const inside = new Map();
    for (const [index, name] of ['writer 1', 'sharer 1', 'sharer 2', 'writer 2', 'sharer 3'].entries()) {
      const acquiring = (await patientLocker()).acquireFenced('a', name.startsWith('sharer') ? SHARED : {});
      acquiring.then((token) => inside.set(name, token));
      await untilWaiters(first, 'a', index + 1);
    }
    expect(await first.tryAcquireFenced('a', SHARED), 'a sharer that jumps the line').toBeNull();
    await held.release();

    for (const group of [['writer 1'], ['sharer 1', 'sharer 2'], ['writer 2'], ['sharer 3']]) {
      await until(`${group}`, () => inside.size >= group.length);
      expect([...inside.keys()].sort()).toEqual(group);
      const tokens = [...inside.values()];
      inside.clear();
      await Promise.all(tokens.map((token) => token.release()));
    }
  });

  test("one locker's sharer that came after a writer does not pass it beside one that came before", async () => {
    const [holder, sharers, writer] = await lockers(3);
    const held = await holder.acquireFenced('a');
    const order = [];
    const calls = [];
    for (const [locker, options] of [
      [sharers, SHARED],
      [writer, {}],
      [sharers, SHARED],
    ]) {
      const place = calls.length;
      calls.push(locker.withFenced('a', options, () => order.push(place)));
      await until('the caller', async () => (await holder.inspect('a')).waiters === calls.length);
    }
    await held.release();
    await Promise.all(calls);
    expect(order).toEqual([0, 1, 2]);
  });

  test('each share has its own lease', async () => {
    const locker = await patientLocker();
    const long = await locker.acquireFenced('a', SHARED);
    const short = await locker.acquireFenced('a', { ...SHARED, ttlMs: 1000 });
    expect(await aborted(short.signal)).toMatchObject({ reason: 'expired' });
    await until('one holder', async () => (await locker.inspect('a')).holders.length === 1);
    expect(await locker.inspect('a')).toMatchObject({ owner: long.owner, mode: 'shared' });
    expect(await locker.tryAcquireFenced('a')).toBeNull();
    expect([await short.release(), await long.release()]).toEqual([false, true]);
  });

  test.each([SHARED, { limit: 1000 }])('1,000 holders with %o have one key together', async (options) => {
    const four = await lockers(4);
    const tokens = await Promise.all(times(1000, (n) => four[n % 4].acquireFenced('a', options)));
    await until('all to show', async () => (await four[0].inspect('a')).holders.length === 1000);
    expect(new Set(tokens.flatMap(({ permits = [] }) => permits)).size).toBe(options.limit ?? 0);
    expect((await four[0].tryAcquireFenced('a', options)) === null).toBe('limit' in options);
    expect(new Set(await Promise.all(tokens.map((token) => token.release())))).toEqual(new Set([true]));
  });

  test.each([1, 4])('twenty calls through %i lockers share five separate permits', async (count) => {
    const all = await lockers(count);
    const { opened, open } = gate();
    const out = new Set();
    const work = async ({ permits: [permit] }) => {
      expect(out.has(permit)).toBe(false);
      out.add(permit);
      await opened;
      out.delete(permit);
    };
    const calls = Promise.all(times(20, (n) => all[n % count].withFenced('a', { limit: 5 }, work)));
    await Promise.race([calls, until('five holders', () => out.size >= 5)]);
    expect(await all[0].tryAcquireFenced('a', { limit: 5, waitMs: 50 })).toBeNull();
    expect([...out].sort()).toEqual([0, 1, 2, 3, 4]);
    open();
    await calls;
  });

  test('a weight is taken whole or not at all, and lighter callers do not starve it', async () => {
    const [light, heavy] = await lockers(2);
    const two = await light.acquireFenced('a', { limit: 4, weight: 2 });
    expect(new Set(two.permits).size).toBe(2);
    expect(await heavy.tryAcquireFenced('a', { limit: 4, weight: 3 })).toBeNull();
    await (await light.acquireFenced('a', { limit: 4, weight: 2 })).release();

    const three = heavy.acquireFenced('a', { limit: 4, weight: 3 });
    await untilWaiters(light, 'a', 1);
    expect(await light.tryAcquireFenced('a', { limit: 4 })).toBeNull();
    await two.release();
    expect(new Set((await three).permits).size).toBe(3);
  });

  test("a dead holder's permit comes back by itself, under a higher token", async () => {
    const [dead, live] = await lockers(2);
    await live.acquireFenced('a', { limit: 2 });
    // Nothing ever looks at this token again, so its locker does not notice the end.
    const { permits, value } = await dead.acquireFenced('a', { limit: 2, ttlMs: 1000 });
    const next = await live.acquireFenced('a', { limit: 2 });
    expect(next.permits).toEqual(permits);
    expect(next.value).toBeGreaterThan(value);
  });

  test('while a limit changes, the larger one holds, and an exclusive caller waits for both', async () => {
    const locker = await patientLocker();
    const tokens = [];
    for (const limit of [2, 2, 4, 4]) tokens.push(await locker.acquireFenced('a', { limit }));
    expect(tokens.flatMap(({ permits }) => permits).sort()).toEqual([0, 1, 2, 3]);
    for (const limit of [2, 4]) expect(await locker.tryAcquireFenced('a', { limit })).toBeNull();
    for (const token of tokens) {
      expect(await locker.tryAcquireFenced('a')).toBeNull();
      await token.release();
    }
    await locker.acquireFenced('a');
  });

  for (const [kind, options] of Object.entries(KINDS)) {
    const mode = kind === 'exclusive' ? kind : 'shared';

    test(`${kind}: tryAcquireFenced, await using, withFenced and inspect`, async () => {
      const locker = await patientLocker();
      {
        await using token = await locker.tryAcquireFenced('a', { ...options, label: 'first' });
        const holder = {
          owner: token.owner,
          label: 'first',
          token: token.value,
          permits: token.permits ?? [],
        };
        expect(token.mode).toBe(mode);
        expect(await locker.inspect('a')).toMatchObject({ state: 'held', mode, holders: [holder] });
      }
      await untilFree(locker, 'a');
      expect(await locker.withFenced('a', options, (token) => token.mode)).toBe(mode);
      await untilFree(locker, 'a');
    });

    test(`${kind}: adopt moves the lease once, with its token and its permits`, async () => {
      const [first, second] = await lockers(2);
      const token = await first.acquireFenced('a', options);
      const adopted = await second.adopt(JSON.stringify(token), { label: 'adopter' });
      expect(JSON.parse(JSON.stringify(adopted))).toMatchObject(JSON.parse(JSON.stringify(token)));
      expect(await failure(second.adopt(JSON.stringify(token)))).toMatchObject({ code: 'LOCK_LOST' });
      expect(await token.release()).toBe(false);
      expect((await first.inspect('a')).holders).toMatchObject([{ label: 'adopter' }]);
      expect(await adopted.release()).toBe(true);
    });

    test(`${kind}: a release before minHoldMs returns at once, and the key outlasts the locker`, async () => {
      const [job, other] = await lockers(2);
      await job.withFenced('a', { ...options, ttlMs: 20_000, minHoldMs: 600_000 }, () => {});
      await job.close();
      expect(await other.tryAcquireFenced('a')).toBeNull();
      expect((await other.inspect('a')).remainingMs).toBeGreaterThan(500_000);
    });

    test(`${kind}: the key is free at minHoldMs, though the lease was longer`, async () => {
      const [job, other] = await lockers(2);
      const startedAt = performance.now();
      const token = await job.acquireFenced('a', { ...options, minHoldMs: 300 });
      expect(await token.release()).toBe(true);
      await job.close();
      await other.acquireFenced('a');
      expect(performance.now() - startedAt).toBeGreaterThan(295);
    });

    test(`${kind}: forceRelease breaks a minimum hold, also an adopter's`, async () => {
      const [first, second] = await lockers(2);
      const token = await first.acquireFenced('a', options);
      await (await second.adopt(token, { minHoldMs: 600_000 })).release();
      expect(await first.tryAcquireFenced('a')).toBeNull();
      expect(await first.forceRelease('a')).toBe(true);
      await first.acquireFenced('a');
    });
  }

  test.each([SHARED, { limit: 3 }])('forceRelease takes one holder with %o, or all', async (options) => {
    const [holder, operator] = await lockers(2);
    const [one, ...rest] = await Promise.all(times(3, () => holder.acquireFenced('a', options)));
    expect(await operator.forceRelease('a', { owner: one.owner })).toBe(true);
    expect(await aborted(one.signal)).toMatchObject({ reason: 'gone' });
    for (const token of rest) await token.extend();
    expect(await operator.forceRelease('a')).toBe(true);
    for (const token of rest) expect(await aborted(token.signal)).toMatchObject({ reason: 'gone' });
    await untilFree(operator, 'a');
  });

  test('bad input is refused by name before any command', async () => {
    const locker = await patientLocker();
    const work = () => expect.unreachable();
    const share = { keys: ['a'], value: 1, owner: 'permit:me', mode: 'shared', permits: [0] };
    const options = [
      ...[0, 1.5, -1, 1001, '3', NaN, Infinity, null].map((limit) => ['limit', { limit }]),
      ...[0, 1.5, 4, '1', null].map((weight) => ['weight', { limit: 3, weight }]),
      ['weight', { weight: 1 }],
      ['limit', { mode: 'exclusive', limit: 2 }],
      ...['read', 'SHARED', true, null].map((mode) => ['mode', { mode }]),
      ...[-1, 0.5, '60', Infinity].map((minHoldMs) => ['minHoldMs', { minHoldMs }]),
      ['minHoldMs', { minHoldMs: 2000, maxHoldMs: 1000 }],
      ['label', { label: 7 }],
    ];
    const calls = [
      ...options.flatMap(([name, bad]) => [
        [name, () => locker.acquireFenced('a', bad)],
        [name, () => locker.tryAcquireFenced('a', bad)],
        [name, () => locker.withFenced('a', bad, work)],
      ]),
      ['keys', () => locker.acquireFenced(['a', 'b'], SHARED)],
      ['keys', () => locker.acquireFenced(['a', 'b'], { limit: 2 })],
      ['key', () => locker.lead(['a', 'b'], work)],
      ['work', () => locker.lead('a', {})],
      ...['mode', 'limit', 'waitMs'].map((name) => [name, () => locker.lead('a', { [name]: 1 }, work)]),
      ['key', () => locker.watch('')],
      ['signal', () => locker.watch('a', { signal: new AbortController() })],
      ['reentrant', () => locker.currentToken('a')],
      ['reentrant', () => patientLocker({ reentrant: 'yes' })],
      ['limit', () => locker.adopt(share, { limit: 2 })],
      ['token.mode', () => locker.adopt({ ...share, mode: undefined })],
      ['token.permits', () => locker.adopt({ ...share, permits: undefined })],
    ];
    const before = await commandCount?.();
    for (const [argument, call] of calls) {
      expect(await failure((async () => call())())).toMatchObject({ code: 'INVALID_ARGUMENT', argument });
    }
    expect(await commandCount?.()).toBe(before);
    expect((await locker.inspect('a')).state).toBe('free');
  });
});
