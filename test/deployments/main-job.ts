import { expect } from 'vitest';
import { until } from '../servers/index.ts';

/** Takes two lockers on the same nodes through every operation once. */
export async function expectMainJob(a, b) {
  const first = await a.acquireFenced('key', { ttlMs: 60_000 });
  expect(await b.tryAcquireFenced('key')).toBeNull();
  expect(await b.inspect('key')).toMatchObject({ state: 'held', owner: first.owner, token: first.value });
  await first.extend();

  const waiting = b.acquireFenced('key', { ttlMs: 60_000, waitMs: 20_000 });
  waiting.catch(() => {});
  await until('a waiter', async () => (await a.inspect('key')).waiters > 0, 10_000);
  expect(await first.release()).toBe(true);
  const second = await waiting;
  expect(second.value).toBeGreaterThan(first.value);
  // A token that ends in zeros would survive rounding, so a second one is looked at.
  expect((await a.inspect('key')).token).toBe(second.value);

  const adopted = await a.adopt(JSON.stringify(second));
  expect(await b.forceRelease('key')).toBe(true);
  await expect(adopted.extend()).rejects.toMatchObject({ code: 'LOCK_LOST' });

  const keys = [['{bank}:1', '{bank}:2'], ...Array.from({ length: 50 }, (_, i) => `key-${i}`)];
  const tokens = await Promise.all(keys.map((key) => a.acquireFenced(key)));
  expect(await Promise.all(tokens.map((token) => token.release()))).not.toContain(false);
}
