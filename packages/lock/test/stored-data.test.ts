import { expect, test } from 'vitest';
import { addPlace, COUNTERS, connectedLocker, onAll, useNodes } from '../../../test/support/lockers.ts';

const nodes = useNodes(3);
const PATIENT = { timeoutMs: 10_000 };

test("a later release's line entry, with more fields, stalls neither its key nor another", async () => {
  const [holder, waiter] = [await connectedLocker(nodes, PATIENT), await connectedLocker(nodes, PATIENT)];
  const held = await holder.acquireFenced('b');
  await addPlace(nodes, 'a', 60_000, 'one more', 'and another');

  expect(await waiter.inspect('a')).toMatchObject({ state: 'free', waiting: [{ label: 'elsewhere' }] });
  await addPlace(nodes, 'a', 800, 'one more', 'and another');
  const waiting = [waiter.acquireFenced('a'), waiter.acquireFenced('b')];
  await held.release();
  for (const token of await Promise.all(waiting)) expect(await token.release()).toBe(true);
});

test("the loser of two overlapping tries in one tick leaves no counter on the winner's key", async () => {
  const locker = await connectedLocker(nodes, PATIENT);
  await onAll(nodes, 'ZADD', COUNTERS, 0, 'lock:oldest', (Date.now() + 30_000) * 1000, 'lock:b');
  const [winner, loser] = await Promise.all([
    locker.tryAcquireFenced(['a', 'c']),
    locker.tryAcquireFenced(['a', 'b']),
  ]);
  expect(loser).toBeNull();
  expect(await locker.inspect('a')).toMatchObject({ owner: winner.owner, token: winner.value });
});
