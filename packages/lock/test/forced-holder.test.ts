import { expect, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { connectedLocker, untilOnAll, useNodes } from '../../../test/support/lockers.ts';
import { LONG } from '../../../test/support/rivals.ts';

const nodes = useNodes(3);
const newLocker = () => connectedLocker(nodes, { timeoutMs: 10_000, ...LONG });

// No renewal is due for minutes, so only the news of the forced release can abort these signals.
test.each([
  ['a plain lease', (locker) => locker.acquireFenced('a')],
  ['a renewing lease', (locker) => locker.acquireFenced('a', { autoExtend: true })],
  ['a lease on several keys', (locker) => locker.acquireFenced(['a', 'b'])],
  [
    'an adopted lease',
    async (locker) => locker.adopt(JSON.stringify(await (await newLocker()).acquireFenced('a'))),
  ],
])("forceRelease aborts the signal of %s, and no other lease's", async (_, acquire) => {
  const holder = await newLocker();
  const [token, bystander] = [await acquire(holder), await holder.acquireFenced('other')];
  const { signal } = token;
  expect(await (await newLocker()).forceRelease('a')).toBe(true);

  await until('the signal', () => signal.aborted, 5000);
  expect(signal.reason).toMatchObject({ code: 'LOCK_LOST', reason: 'gone' });
  expect(token.remainingMs).toBe(0);
  await untilOnAll(nodes, 0, 'EXISTS', 'lock:a', 'lock:b');
  expect(await bystander.release()).toBe(true);
});
