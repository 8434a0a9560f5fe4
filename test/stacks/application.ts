// An application on one of the stacks. It reports each step, and stops itself where a pause would hurt.
import { STACKS } from './stacks.ts';

const { stack, url, nodes, key, webSocketPort } = JSON.parse(process.argv[2] as string);
const options = STACKS[stack](url, webSocketPort);
const { createFence } = await import('@fenced-redlock/fencing-pg');
const { createLocker } = await import('@fenced-redlock/lock');

const SET_BALANCE = 'update accounts set balance = $1';
const report = (message) => new Promise((resolve) => process.send?.(message, resolve));
const outcomeOf = (write) =>
  write.then(
    () => 'committed',
    (error) => error.code ?? error.message,
  );

async function pause() {
  await report('pausing');
  process.kill(process.pid, 'SIGSTOP');
}

const fence = createFence(options);
await fence.install();
const locker = createLocker({ nodes, fence });
const acquire = (name = key) => locker.acquireFenced(name, { ttlMs: 2000, waitMs: 40_000 });

{
  // The README's program.
  await using token = await acquire();
  const read = 'select balance from accounts';
  const { rows } = await (options.pool?.query(read) ?? fence.fencedUpdate(token, read));
  await fence.fencedUpdate(token, SET_BALANCE, [rows[0].balance + 10]);

  const declined = fence.fencedTransaction(token, async ({ query }) => {
    await query(SET_BALANCE, [0]);
    throw new Error('declined');
  });
  const unclaimed = { keys: ['never claimed'], value: 1, owner: 'nobody' };
  await report({
    declined: await outcomeOf(declined),
    unclaimed: await outcomeOf(fence.fencedUpdate(unclaimed, SET_BALANCE, [0])),
    seen: (await fence.fencedUpdate(token, { name: 'read', text: read })).rows,
  });
}

const overtaken = await acquire();
await pause();
await report(await outcomeOf(fence.fencedUpdate(overtaken, SET_BALANCE, [0])));

const interrupted = fence.fencedTransaction(await acquire(`${key}:second`), async ({ query }) => {
  await query(SET_BALANCE, [0]);
  await pause();
});
await report(await outcomeOf(interrupted));

// With every connection taken, the fence has to open one of its own, which must not keep the process alive.
const taken = await Promise.all(
  Array.from({ length: options.pool?.options.max ?? 0 }, () => options.pool.connect()),
);
const last = await acquire(`${key}:third`);
await report(await outcomeOf(fence.fencedUpdate(last, 'update accounts set balance = balance + 1')));
for (const client of taken) client.release();

await locker.close();
await (options.pool?.end() ?? fence.close());
process.disconnect();
