import { randomUUID } from 'node:crypto';
import { expect } from 'vitest';
import { untilWaiting } from './rig.ts';

/** Takes two lockers on the same nodes through shared locks, permits, an election and a minimum hold. */
export async function expectEveryKind(a, b) {
  const key = randomUUID();
  const sharer = await a.acquireFenced(key, { mode: 'shared' });
  const heavy = await a.acquireFenced(key, { limit: 3, weight: 2 });
  const light = await b.acquireFenced(key, { limit: 3 });
  expect([...heavy.permits, ...light.permits].sort()).toEqual([0, 1, 2]);
  expect(await b.tryAcquireFenced(key, { limit: 3 })).toBeNull();
  expect(await b.tryAcquireFenced(key)).toBeNull();
  expect(await b.inspect(key)).toMatchObject({ state: 'held', mode: 'shared', holders: { length: 3 } });
  await sharer.extend();

  const waiting = b.acquireFenced(key, { limit: 3 });
  await untilWaiting(a, key);
  expect(await a.forceRelease(key, { owner: light.owner })).toBe(true);
  const successor = await waiting;
  expect(successor.permits).toEqual(light.permits);
  expect(await (await b.adopt(JSON.stringify(heavy))).release()).toBe(true);
  expect(await b.forceRelease(key)).toBe(true);
  await expect(sharer.extend()).rejects.toMatchObject({ code: 'LOCK_LOST' });

  const watching = b.watch(key);
  const untilSeen = async (expected) => {
    for (let seen; seen !== expected;) {
      const { value } = await watching.next();
      seen = value.label ?? value.state;
    }
  };
  await untilSeen('free');
  const term = await a.lead(key, { label: 'leader', minHoldMs: 600_000 }, async (token) => {
    await untilSeen('leader');
    return token.value;
  });
  expect(term).toBeGreaterThan(successor.value);
  expect(await b.tryAcquireFenced(key, { mode: 'shared' })).toBeNull();
  expect(await b.forceRelease(key)).toBe(true);
  await untilSeen('free');
  await watching.return();
}
