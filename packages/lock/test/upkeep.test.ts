import { expect, test } from 'vitest';
import { Upkeep } from '../src/hold/upkeep.ts';

test('the pauses between top-ups grow, also if the node that lacks the lease is slow to say so', async () => {
  const upkeep = new Upkeep(0);
  const askedAt = [];
  for (let now = 0; now < 8000; now += 250) {
    const turnout = askedAt.at(-1) === now - 250 ? 'pending' : 'lacking';
    upkeep.run(now, 0, turnout, async () => askedAt.push(now));
    await Promise.resolve();
  }
  expect(askedAt).toEqual([0, 500, 1000, 2000, 3750, 7000]);
});
