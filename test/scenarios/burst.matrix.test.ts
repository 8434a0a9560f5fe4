import { expect, test } from 'vitest';
import { untilAnswering } from '../support/lockers.ts';
import { useServers } from '../support/processes.ts';
import { tally } from '../support/tally.ts';

const { newLocker, newBank } = useServers(3);

test.each(['fenced', 'unfenced'])(
  'each of 50,000 %s tries at once gets an answer or OVERLOADED',
  { timeout: 180_000 },
  async (kind) => {
    const locker = newLocker(kind === 'fenced' ? { fence: (await newBank()).fence } : {});
    await untilAnswering(locker, 3);
    const lease = await locker.acquireFenced(`${kind} lease`, { ttlMs: 5000, autoExtend: true });

    const tries = Array.from({ length: 50_000 }, (_, i) => locker.tryAcquireFenced(`${kind} ${i}`));
    const { answered, OVERLOADED: _, ...outages } = await tally(tries);
    expect(outages).toEqual({});
    expect(answered).toBeGreaterThan(0);
    expect(await lease.release()).toBe(true);
  },
);
