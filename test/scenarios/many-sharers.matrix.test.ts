import { expect, test } from 'vitest';
import { DEPOSIT } from '../support/bank.ts';
import { PATIENT } from '../support/kinds.ts';
import { useServers } from '../support/processes.ts';
import { tally } from '../support/tally.ts';

const { newLocker, newBank } = useServers(3);

test.each([
  ['sharers', { mode: 'shared' }],
  ['permits', { limit: 1000 }],
])('1,000 %s of one key all write, between two writers', async (key, options) => {
  const { fence, balance } = await newBank();
  const lockers = [0, 1, 2, 3].map(() => newLocker({ fence, ...PATIENT }));
  const writeUnder = (tokens) => tally(tokens.map((token) => fence.fencedUpdate(token, DEPOSIT)));
  const before = await lockers[0].acquireFenced(key);
  const acquiring = Array.from({ length: 1000 }, (_, i) => lockers[i % 4].acquireFenced(key, options));
  await before.release();
  const sharers = await Promise.all(acquiring);

  expect((await lockers[0].inspect(key)).holders).toHaveLength(1000);
  expect(await writeUnder([before, ...sharers])).toEqual({ STALE_TOKEN: 1, answered: 1000 });
  expect(await Promise.all(sharers.map((token) => token.release()))).not.toContain(false);

  const after = await lockers[1].acquireFenced(key);
  expect(await writeUnder([after, ...sharers])).toEqual({ answered: 1, STALE_TOKEN: 1000 });
  expect(await balance()).toBe(1101);
});
