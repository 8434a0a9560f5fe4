import { expect } from 'vitest';

/** Of two adoptions of one token, exactly one must give a working lease. */
export async function expectOneWinner(adoptions) {
  const outcomes = await Promise.allSettled(adoptions);
  expect(outcomes.map(({ reason }) => reason?.code ?? 'adopted').sort()).toEqual(['LOCK_LOST', 'adopted']);
  const winner = outcomes.find(({ value }) => value).value;
  await winner.extend();
  expect(await winner.release()).toBe(true);
}
