import { expect } from 'vitest';

/** Short enough to wait for, and long enough for a holder to reconnect on a loaded machine. */
export const RECOVERY_MS = 2000;

/** A lease that outlasts its test, so that neither a renewal nor its expiry can play a part. */
export const LONG = { ttlMs: 600_000 };

/**
 * Has `rival` wait for the token's key while `fault` runs and until the nodes grant locks again.
 * The rival must not get it, and the holder must still have it.
 */
export async function expectKeptThrough(fault, token, rival) {
  const [key] = token.keys;
  const giveUp = new AbortController();
  const waiting = rival.acquireFenced(key, { waitMs: Infinity, signal: giveUp.signal }).then(
    () => 'a second holder',
    (error) => (giveUp.signal.aborted ? 'kept out' : error),
  );
  await fault();
  await untilGranting(rival);
  giveUp.abort();
  expect(await waiting).toBe('kept out');
  expect(await rival.tryAcquireFenced(key, { waitMs: 500 }), 'a second holder').toBeNull();
  expect(token.signal.reason).toBeUndefined();
  await token.extend();
  expect(await token.release()).toBe(true);
  expect((await rival.acquireFenced(key)).value).toBeGreaterThan(token.value);
}

/** Waits out an outage or a recovery. In a Cluster, it does so for the slot of the hash tag `{a}`. */
export const untilGranting = (locker) => locker.withFenced('{a}free', { waitMs: 40_000 }, () => {});

/** Keeps a locker from its nodes, until the function that this returns is called. */
export function disconnect(proxies) {
  for (const proxy of proxies) {
    proxy.refuse();
    proxy.cut();
  }
  return () => {
    for (const proxy of proxies) proxy.accept();
  };
}
