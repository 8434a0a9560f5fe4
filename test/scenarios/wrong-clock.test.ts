import { expect, onTestFinished, test } from 'vitest';
import { shiftClock } from '../support/lockers.ts';
import { useServers } from '../support/processes.ts';

const { newLocker, newBank } = useServers(1);
const FIVE_YEARS_MS = 5 * 365 * 24 * 3_600_000;

test('prune deletes idle fences after a client with a clock five years ahead has come and gone', async () => {
  const { fence, rows } = await newBank();
  const wrongClock = shiftClock(FIVE_YEARS_MS);
  onTestFinished(() => wrongClock.mockRestore());
  const [wrong, wrongAndFenced] = [newLocker({ timeoutMs: 10_000 }), newLocker({ fence, timeoutMs: 10_000 })];
  // More keys than a node keeps counters for.
  for (let page = 0; page < 201; page++) {
    await wrong.withFenced(
      Array.from({ length: 100 }, (_, i) => `${page}:${i}`),
      () => {},
    );
  }
  await wrongAndFenced.withFenced('by the wrong clock', () => {});
  await Promise.all([wrong.close(), wrongAndFenced.close()]);
  wrongClock.mockRestore();

  await newLocker({ fence }).withFenced('by a right clock', () => {});
  async function keysAfterPruning() {
    await fence.prune({ olderThanMs: 1 });
    return rows('select key from fencing.fences');
  }
  await expect.poll(keysAfterPruning, { timeout: 5000 }).toEqual([]);
});
