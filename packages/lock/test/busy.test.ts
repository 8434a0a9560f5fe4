import { expect, test } from 'vitest';
import { failure } from '../../../test/support/failure.ts';
import { addPlace, connectedLocker, useNodes } from '../../../test/support/lockers.ts';

const nodes = useNodes(3);
const newLocker = (options = {}) => connectedLocker(nodes, { timeoutMs: 10_000, ttlMs: 60_000, ...options });

test('LOCK_BUSY names the holder', async () => {
  const { owner } = await (await newLocker({ label: 'web-3:211' })).acquireFenced('a');
  const locker = await newLocker();
  for (const [keys, waitMs] of [
    ['a', 0],
    ['a', 100],
    [['0', 'a'], 100],
  ]) {
    const error = await failure(locker.acquireFenced(keys, { waitMs }));
    expect(error).toMatchObject({ code: 'LOCK_BUSY', message: expect.stringContaining('web-3:211') });
    expect(error.holder).toEqual({ owner, label: 'web-3:211', isThisLocker: false });
  }
});

test.each([0, 100])('LOCK_BUSY after %i ms says so when the holder is this locker', async (waitMs) => {
  const locker = await newLocker({ label: 'web-3:211' });
  const { owner } = await locker.acquireFenced('a');
  const error = await failure(locker.acquireFenced('a', { waitMs }));
  expect(error).toMatchObject({ code: 'LOCK_BUSY', message: expect.stringContaining('this locker') });
  expect(error.holder).toEqual({ owner, label: 'web-3:211', isThisLocker: true });
});

test('LOCK_BUSY names no holder when the key is free but awaited', async () => {
  const locker = await newLocker();
  await addPlace(nodes, 'a', 60_000);
  expect(await failure(locker.acquireFenced('a', { waitMs: 0 }))).toMatchObject({
    code: 'LOCK_BUSY',
    holder: null,
  });
});
