import { expect, test } from 'vitest';
import { failure } from '../../../test/support/failure.ts';
import { addPlace, connectedLocker, useNodes } from '../../../test/support/lockers.ts';

const nodes = useNodes(3);
const newLocker = (options = {}) => connectedLocker(nodes, { timeoutMs: 10_000, ttlMs: 60_000, ...options });

test('LOCK_BUSY names no holder when the key is free but awaited', async () => {
  const locker = await newLocker();
  await addPlace(nodes, 'a', 60_000);
  expect(await failure(locker.acquireFenced('a', { waitMs: 0 }))).toMatchObject({
    code: 'LOCK_BUSY',
    holder: null,
  });
});
