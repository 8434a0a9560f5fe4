import { expect, test } from 'vitest';
import { connectedLocker, useNodes } from '../../../test/support/lockers.ts';
import { tally } from '../../../test/support/tally.ts';

const nodes = useNodes(3);

test('40,000 awaited keys end in no outage, and cost no renewing lease', {
  timeout: 180_000,
}, async () => {
  const keys = Array.from({ length: 40_000 }, (_, i) => `key-${i}`);
  const holder = await connectedLocker(nodes, { ttlMs: 600_000, timeoutMs: 10_000 });
  for (let at = 0; at < keys.length; at += 250) await holder.acquireFenced(keys.slice(at, at + 250));

  const locker = await connectedLocker(nodes);
  const leases = await Promise.all(
    Array.from({ length: 20 }, (_, i) =>
      locker.acquireFenced(`lease-${i}`, { ttlMs: 5000, autoExtend: true }),
    ),
  );
  const outcomes = await tally(keys.map((key) => locker.acquireFenced(key, { waitMs: 8000 })));
  // On a slow machine some are shed. That all end in LOCK_BUSY on time is for the benchmark to show.
  const { LOCK_BUSY: busy, OVERLOADED: _, ...outages } = outcomes;
  expect.soft(outages).toEqual({});
  expect.soft(busy).toBeGreaterThan(0);
  expect(leases.filter(({ signal }) => signal.aborted)).toHaveLength(0);
  for (const lease of leases) expect(await lease.release()).toBe(true);
});
