import { expect, test } from 'vitest';
import { failure } from '../../../test/support/failure.ts';
import {
  connectedLocker,
  proxiesTo,
  untilNothingLeft,
  untilOnAll,
  useNodes,
} from '../../../test/support/lockers.ts';

const nodes = useNodes(3);

test('a wait that is cancelled with its request in flight rejects at once, and leaves no key', async () => {
  const proxies = await proxiesTo(nodes);
  const locker = await connectedLocker(proxies, { timeoutMs: 20_000 });
  for (const proxy of proxies) proxy.stall('replies');
  const stop = new AbortController();
  const cancelled = failure(locker.acquireFenced('a', { signal: stop.signal }));
  await untilOnAll(nodes, 1, 'EXISTS', 'lock:a');
  stop.abort('enough');
  expect(await cancelled).toBe('enough');
  await untilNothingLeft(nodes);
});

test('a wait that is cancelled during its claim tells the fence, and leaves no key', async () => {
  const stop = new AbortController();
  let claimSignal;
  const claim = (_, { signal }) => {
    claimSignal = signal;
    return new Promise(() => stop.abort('enough'));
  };
  const locker = await connectedLocker(nodes, { fence: { claim } });
  expect(await failure(locker.acquireFenced('a', { signal: stop.signal }))).toBe('enough');
  expect(claimSignal.reason).toBe('enough');
  expect(claimSignal).not.toBe(stop.signal);
  await untilNothingLeft(nodes);
});
