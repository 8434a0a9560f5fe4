import { LockLostError } from '@fenced-redlock/lock';
import { expect, test } from 'vitest';
import { SET_BALANCE } from '../support/bank.ts';
import { failure } from '../support/failure.ts';
import { COUNTERS, onAll, untilAnswering, untilOnAll } from '../support/lockers.ts';
import { useServers } from '../support/processes.ts';
import { LONG } from '../support/rivals.ts';

const { servers, newLocker, newBank } = useServers(3);

test.each([
  ['fencedUpdate', (fence, token) => fence.fencedUpdate(token, SET_BALANCE, [0])],
  [
    'fencedTransaction',
    (fence, token) => fence.fencedTransaction(token, ({ query }) => query(SET_BALANCE, [0])),
  ],
  [
    "a write under the token's JSON",
    (fence, token) => fence.fencedUpdate(JSON.parse(JSON.stringify(token)), SET_BALANCE, [0]),
  ],
])('STALE_TOKEN from %s ends the lease before the call rejects', async (key, write) => {
  const { fence, balance } = await newBank();
  const locker = newLocker({ fence });
  const [token, bystander] = [
    await locker.acquireFenced(key, LONG),
    await locker.acquireFenced('other', LONG),
  ];
  // Redis hears nothing of this successor, so only the refusal can tell the holder.
  await fence.claim({ keys: [key], value: token.value + 1, owner: 'successor' });

  expect(await failure(write(fence, token))).toMatchObject({ code: 'STALE_TOKEN' });
  expect(token.remainingMs).toBe(0);
  expect(token.signal.reason).toBeInstanceOf(LockLostError);
  expect(token.signal.reason.reason).toBe('refused');
  await untilOnAll(servers.nodes, 0, 'EXISTS', `lock:${key}`);
  expect(await bystander.release()).toBe(true);
  expect(await balance()).toBe(100);
});

test("the refusal of a key's earlier token leaves its present lease alone", async () => {
  const { fence } = await newBank();
  const locker = newLocker({ fence });
  const earlier = await locker.withFenced('again', (token) => token);
  const present = await locker.acquireFenced('again', LONG);
  expect(await failure(fence.fencedUpdate(earlier, SET_BALANCE, [0]))).toMatchObject({ code: 'STALE_TOKEN' });
  expect(await present.release()).toBe(true);
});

test("an adopter's token writes, as an object and as JSON", async () => {
  const { fence, balance } = await newBank();
  const first = await newLocker({ fence }).acquireFenced('adopted', LONG);
  const adopted = await newLocker({ fence }).adopt(JSON.stringify(first));
  await fence.fencedUpdate(adopted, SET_BALANCE, [110]);
  await fence.fencedUpdate(JSON.parse(JSON.stringify(adopted)), SET_BALANCE, [120]);
  expect(await balance()).toBe(120);
});

test("removing a dead owner's leftover does not fence off the winner of two overlapping tries", async () => {
  const { fence, balance } = await newBank();
  const { nodes } = servers;
  const locker = newLocker({ fence, timeoutMs: 10_000 });
  await untilAnswering(locker, 3);
  await onAll(nodes, 'ZADD', COUNTERS, 0, 'lock:oldest', (Date.now() + 30_000) * 1000, 'lock:b');
  const owner = 'dead.1@gone';
  await nodes[2].call('SET', 'lock:a', owner, 'PX', 600_000);
  const [winner] = await Promise.all([
    locker.tryAcquireFenced(['a', 'c'], LONG),
    locker.tryAcquireFenced(['a', 'b'], LONG),
  ]);

  await newLocker({ fence }).forceRelease('a', { owner });
  await fence.fencedUpdate(winner, SET_BALANCE, [110]);
  expect(await balance()).toBe(110);
});
