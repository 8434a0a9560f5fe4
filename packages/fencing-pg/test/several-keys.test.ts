// Tokens of several keys, on the path that claims them without waiting.
import { expect, test } from 'vitest';
import { DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';
import { sharer } from './shared-tokens.ts';

const postgres = usePostgres();
const STALE = { code: 'STALE_TOKEN' };

test('a claim ends each token that it has a key in common with, and no other', async () => {
  const { fence } = await postgres.openBank();
  // All three have one value and one owner.
  const [left, right, apart] = [token(1, ['a', 'b']), token(1, ['c', 'd']), token(1, ['e', 'f'])];
  await Promise.all([left, right, apart].map((one) => fence.claim(one)));
  await fence.claim(token(2, ['b', 'c']));
  await expect(fence.fencedUpdate(left, DEPOSIT)).rejects.toMatchObject({ ...STALE, key: 'b' });
  await expect(fence.fencedUpdate(right, DEPOSIT)).rejects.toMatchObject({ ...STALE, key: 'c' });
  await fence.fencedUpdate(apart, DEPOSIT);
});

test('a claim waits for the open transaction of a token that it ends, and for no other', async () => {
  const { fence, hold } = await postgres.openBank({ graceMs: Infinity });
  const holder = await hold(token(1, ['a', 'b']));
  await fence.claim(token(1, ['c', 'd']));
  await fence.claim(token(2, ['d', 'e']));
  await expect(fence.claim(token(2, ['b', 'c']), { timeoutMs: 1000 })).rejects.toMatchObject({
    code: 'FENCE_BUSY',
  });
  await holder.query('commit');
});

test('a token that is stale for one key moves none, whatever made it stale, and its batch goes on', async () => {
  const { fence, rows } = await postgres.openBank();
  await fence.claim(token(5, 'pruned'));
  await fence.prune({ olderThanMs: 0 });
  await Promise.all([fence.claim(token(9, 'held')), fence.claim(sharer(9))]);
  const late = [token(7, ['a', 'held']), token(7, ['b', 'account:1']), token(5, ['c', 'pruned'])];
  const outcomes = await Promise.allSettled([...late, token(7, ['d', 'e'])].map((one) => fence.claim(one)));
  expect(outcomes.map(({ reason }) => reason?.code)).toEqual([...late.map(() => STALE.code), undefined]);
  expect((await rows('select key from fencing.fences order by 1')).map(({ key }) => key)).toEqual([
    'd',
    'e',
    'held',
  ]);
});

test('a batch of one-key tokens ends a token of several keys', async () => {
  const { fence } = await postgres.openBank();
  const pair = token(1, ['a', 'b']);
  await fence.claim(pair);
  await Promise.all(['c', 'b', 'd'].map((key) => fence.claim(token(2, key))));
  await expect(fence.fencedUpdate(pair, DEPOSIT)).rejects.toMatchObject(STALE);
});
