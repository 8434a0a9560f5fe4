import { Redis } from 'ioredis5';
import { expect, onTestFinished, test } from 'vitest';
import { until } from '../servers/index.ts';
import { connectedLocker, proxiesTo, untilOnAll, useNodes } from '../support/lockers.ts';

const nodes = useNodes(1);

test('a call that the client drops with its connection does not hold up a reclaim', async () => {
  const [proxy] = await proxiesTo(nodes);
  // With this option, ioredis 5 never settles the calls that were unanswered when its socket closed.
  const client = new Redis(proxy.url, { autoResendUnfulfilledCommands: false }).on('error', () => {});
  onTestFinished(() => client.disconnect());
  const locker = await connectedLocker([client]);
  const token = await locker.acquireFenced('a', { ttlMs: 60_000 });

  proxy.stall();
  const looking = locker.inspect('a');
  await until('a call in flight', () =>
    client.commandQueue.toArray().some(({ command }) => command.name === 'evalsha'),
  );
  client.stream.destroy();
  await nodes[0].restart();
  proxy.resume();
  await looking;
  await untilOnAll(nodes, 1, 'EXISTS', 'lock:a');
  expect(await token.release()).toBe(true);
});
