import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { connectedLocker, useNodes } from '../../../test/support/lockers.ts';

const nodes = useNodes(3);
const newLocker = (options = {}) => connectedLocker(nodes, { timeoutMs: 10_000, ttlMs: 60_000, ...options });

test.each([
  { order: ['a', 'b'], waiter: 'another' },
  { order: ['b', 'a'], waiter: 'another' },
  { order: ['a', 'b'], waiter: 'the same' },
  { order: ['b', 'c', 'a'], waiter: 'another' },
])(
  'a holder takes $order in turn, past a waiter for all of them in $waiter locker',
  async ({ order, waiter }) => {
    const holder = await newLocker();
    const other = waiter === 'another' ? await newLocker() : holder;
    const [outer, ...inner] = order;
    const tokens = [await holder.acquireFenced(outer)];
    const waiting = other.acquireFenced(order.toSorted(), { waitMs: Infinity });
    waiting.catch(() => {});
    await until('the waiter', async () => (await holder.inspect(outer)).waiters > 0);

    for (const key of inner) tokens.push(await holder.acquireFenced(key, { waitMs: 5000 }));
    for (const token of tokens.reverse()) expect(await token.release()).toBe(true);
    expect(await (await waiting).release()).toBe(true);
  },
);

/** Runs `section` over and over, until the function that this returns is called. */
function repeat(section) {
  let isStopped = false;
  const loop = (async () => {
    while (!isStopped) await section();
  })();
  loop.catch(() => {});
  return () => {
    isStopped = true;
    return loop;
  };
}

test('callers that nest and callers that ask for both keys at once all get their turns', async () => {
  const lockers = await Promise.all([0, 1, 2, 3].map(() => newLocker({ waitMs: 10_000 })));
  let inside = 0;
  async function section() {
    expect(++inside).toBe(1);
    await sleep(1);
    inside--;
  }
  const nested = (locker) =>
    locker.withFenced('a', () => sleep(2).then(() => locker.withFenced('b', section)));
  const together = (locker) => locker.withFenced(['a', 'b'], section);
  const callers = lockers.map(async (locker, i) => {
    for (let turn = 0; turn < 15; turn++) await (i % 2 ? nested : together)(locker);
  });
  await Promise.all(callers);
});

test.each(['plain', 'nesting'])(
  'a waiter for two keys is not starved by %s callers that never leave both free',
  async (kind) => {
    const [first, second, waiter] = [await newLocker(), await newLocker(), await newLocker()];
    let turns = 0;
    const work = () => sleep(20).then(() => turns++);
    const stops = [first, second].flatMap((locker) => [
      repeat(() => locker.withFenced('a', kind === 'plain' ? work : () => locker.withFenced('b', work))),
      repeat(() => locker.withFenced('b', work)),
    ]);
    await until('the keys to be busy', () => turns > 8);
    for (let i = 0; i < 3; i++) await waiter.withFenced(['a', 'b'], { waitMs: 10_000 }, () => {});
    await Promise.all(stops.map((stop) => stop()));
    expect((await waiter.inspect('a')).waiters).toBe(0);
  },
);
