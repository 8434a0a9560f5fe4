import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { commandCalls, connectedLocker, useNodes } from '../../../test/support/lockers.ts';
import { LONG } from '../../../test/support/rivals.ts';

const nodes = useNodes(3);
const KEYS = Array.from({ length: 1000 }, (_, i) => `key-${i}`);

/** Commands inside scripts count too. */
async function commandsIn(ms) {
  const before = await commandCalls(nodes[0], '[^:]+');
  await sleep(ms);
  return (await commandCalls(nodes[0], '[^:]+')) - before;
}

test('idle waiters cost a node no commands for each key, and are all served in the end', async () => {
  const options = { ...LONG, timeoutMs: 10_000 };
  const [holder, standby] = [await connectedLocker(nodes, options), await connectedLocker(nodes, options)];
  const held = await Promise.all(KEYS.map((key) => holder.acquireFenced(key)));
  const waiting = Promise.all(KEYS.map((key) => standby.acquireFenced(key, { waitMs: Infinity })));
  waiting.catch(() => {});
  await until('the last waiter', async () =>
    (await holder.inspect(KEYS.at(-1))).nodes.every(({ waiters }) => waiters),
  );

  // The first window may still see waiters arrive.
  const commands = Math.min(await commandsIn(1500), await commandsIn(1500));
  // A heartbeat and a few routine checks, however many keys there are.
  expect(commands).toBeLessThan(KEYS.length);

  expect((await holder.inspect(KEYS[0])).waiters).toBe(1);
  await Promise.all(held.map((token) => token.release()));
  expect(await waiting).toHaveLength(KEYS.length);
});
