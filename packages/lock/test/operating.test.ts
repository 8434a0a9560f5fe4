import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { hostname } from 'node:os';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { failure } from '../../../test/support/failure.ts';
import {
  connectedLocker,
  found,
  LINE,
  lockerOn,
  onAll,
  untilOnAll,
  untilWaiters,
  useNodes,
} from '../../../test/support/lockers.ts';
import { startActor } from './start-actor.ts';

const nodes = useNodes(3);

describe('adopt', () => {
  test('moves the lease, so that the first holder can no longer end it', async () => {
    const giver = await connectedLocker(nodes);
    const given = await giver.acquireFenced(['a', 'b']);
    await giver.inspect('a');
    const taker = await connectedLocker(nodes, { label: 'taker' });
    const taken = await taker.adopt(JSON.stringify(given), { ttlMs: 60_000 });
    expect({ ...taken }).toEqual({ ...given, adoption: expect.any(String) });
    expect(await given.release()).toBe(false);
    expect(await taker.inspect('b')).toMatchObject({ state: 'held', owner: given.owner, label: 'taker' });

    const takenAgain = await giver.adopt(taken);
    expect(await failure(taken.extend())).toMatchObject({ code: 'LOCK_LOST', reason: 'gone' });
    await takenAgain.extend();
    expect(await takenAgain.release()).toBe(true);
    await untilOnAll(nodes, 0, 'EXISTS', 'lock:a', 'lock:b');
  });

  test('refuses a lease that is over', async () => {
    const locker = lockerOn(nodes);
    const token = await locker.acquireFenced('a');
    await token.release();
    expect(await failure(locker.adopt(token))).toMatchObject({ code: 'LOCK_LOST' });
    const next = await locker.acquireFenced('a');
    expect(await failure(locker.adopt(token))).toMatchObject({ code: 'LOCK_LOST' });
    expect(await next.release()).toBe(true);
  });
});

describe('inspect', () => {
  test('tells the label, token, time left and waiters, and what each node says', async () => {
    const locker = await connectedLocker(nodes);
    expect(await locker.inspect('a')).toMatchObject({ key: 'a', state: 'free', waiters: 0 });
    const { owner, value } = await locker.acquireFenced('a');
    for (let i = 0; i < 3; i++) locker.acquireFenced('a').catch(() => {});
    await untilWaiters(locker, 'a', 3);
    await nodes[2].kill();
    const status = await locker.inspect('a');
    const holder = { state: 'held', owner, token: value, label: `${hostname()}:${process.pid}`, waiters: 3 };
    expect(status).toMatchObject({ ...holder, nodes: [holder, holder, { state: 'unknown' }] });
    expect(status.remainingMs).toBeGreaterThan(1000);
    expect(status.remainingMs).toBeLessThanOrEqual(10_000);
  });

  test("shows another library's lock, and says unknown when the nodes disagree", async () => {
    const locker = await connectedLocker(nodes);
    await onAll(nodes.slice(1), 'SET', 'lock:a', 'theirs', 'PX', 60_000);
    expect(await locker.inspect('a')).toMatchObject({
      state: 'held',
      owner: 'theirs',
      label: null,
      token: null,
    });
    await nodes[1].call('SET', 'lock:a', 'a third', 'PX', 60_000);
    expect(await locker.inspect('a')).toMatchObject({ state: 'unknown' });
  });
});

describe('forceRelease', () => {
  test("breaks the lock for the next waiter, but with an owner only that owner's", async () => {
    const [operator, locker] = [await connectedLocker(nodes), await connectedLocker(nodes)];
    const stuck = await locker.acquireFenced('a', { ttlMs: 600_000 });
    const waiting = locker.acquireFenced('a');
    await untilWaiters(locker, 'a', 1);
    expect(await operator.forceRelease('a', { owner: 'someone else' })).toBe(false);
    await stuck.extend();
    expect(await operator.forceRelease('a', { owner: stuck.owner })).toBe(true);
    const next = await waiting;
    expect(await failure(stuck.extend())).toMatchObject({ code: 'LOCK_LOST' });
    expect(await operator.forceRelease('a')).toBe(true);
    expect(await next.release()).toBe(false);
    expect(await operator.forceRelease('never held')).toBe(false);
  });

  test('does not report success before the old token is fenced off', async () => {
    const claims = [];
    const fence = { claim: async (token) => claims.push(token.value) };
    await nodes[1].call('SET', 'lock:a', 'leftover', 'PX', 1500);
    const stuck = await lockerOn(nodes).acquireFenced('a', { ttlMs: 600_000 });
    await nodes[2].kill();
    expect(await lockerOn(nodes, { fence }).forceRelease('a', { owner: stuck.owner })).toBe(true);
    expect(claims.map((value) => value > stuck.value)).toEqual([true]);
  });

  test('claims the token of a holder that got in first, whose locker may have no fence', async () => {
    const claims = [];
    const fence = { claim: async (token) => claims.push(token) };
    const holder = await (await connectedLocker(nodes)).acquireFenced('a');
    await untilOnAll(nodes, holder.owner, 'GET', 'lock:a');
    await nodes[0].call('SET', 'lock:a', 'old holder', 'PX', 600_000);
    const operator = await connectedLocker(nodes, { fence });
    expect(await operator.forceRelease('a', { owner: 'old holder' })).toBe(true);
    expect(claims).toEqual([{ ...holder }]);
  });

  test('can be repeated with an owner when the fence failed after the key was deleted', async () => {
    const claim = vi.fn().mockRejectedValueOnce(new Error('the fence is down'));
    const operator = await connectedLocker(nodes, { fence: { claim } });
    const { owner, value } = await lockerOn(nodes).acquireFenced('a', { ttlMs: 600_000 });
    await untilOnAll(nodes, owner, 'GET', 'lock:a');
    await expect(operator.forceRelease('a', { owner })).rejects.toThrow('the fence is down');
    await untilOnAll(nodes, 0, 'EXISTS', 'lock:a');
    expect(await operator.forceRelease('a', { owner })).toBe(false);
    expect(claim.mock.calls.map(([token]) => token.value > value)).toEqual([true, true]);
  });

  test("with another's owner, leaves alone even a holder that has lost its majority", async () => {
    const claim = vi.fn();
    const { owner } = await (await connectedLocker(nodes)).acquireFenced('a');
    await untilOnAll(nodes, owner, 'GET', 'lock:a');
    await onAll(nodes.slice(1), 'DEL', 'lock:a');
    const operator = await connectedLocker(nodes, { fence: { claim } });
    expect(await operator.forceRelease('a', { owner: 'an earlier holder' })).toBe(false);
    expect(claim).not.toHaveBeenCalled();
    expect(await nodes[0].call('GET', 'lock:a')).toBe(owner);
  });

  test('claims a newer token in the fence, ahead of any waiter', async () => {
    const claims = [];
    const operator = await connectedLocker(nodes, {
      fence: { claim: async (token) => claims.push(token.value) },
    });
    const locker = await connectedLocker(nodes);
    const stuck = await locker.acquireFenced('a', { ttlMs: 600_000 });
    const waiting = locker.acquireFenced('a');
    await untilWaiters(locker, 'a', 1);
    await operator.forceRelease('a');
    expect(claims).toHaveLength(1);
    expect(claims[0]).toBeGreaterThan(stuck.value);
    expect((await waiting).value).toBeGreaterThan(claims[0]);
  });
});

describe('close', () => {
  test('ends waits and leases, refuses later calls, and can be repeated', async () => {
    const locker = await connectedLocker(nodes);
    const token = await locker.acquireFenced('a');
    const waiting = failure(locker.acquireFenced('a'));
    await untilWaiters(locker, 'a', 1);
    await Promise.all([locker.close(), locker.close()]);
    expect(token.signal.reason).toMatchObject({ code: 'LOCK_LOST', reason: 'closed' });
    expect(await token.release()).toBe(false);
    const later = [
      locker.acquireFenced('b'),
      locker.inspect('a'),
      locker.adopt(token),
      locker.forceRelease('a'),
    ];
    for (const error of await Promise.all([waiting, ...later.map(failure)]))
      expect(error.code).toBe('LOCKER_CLOSED');
    await untilOnAll(nodes, 0, 'EXISTS', 'lock:a', LINE);
  });

  test("leaves the caller's clients open", async () => {
    const client = new Redis(nodes[0].url);
    onTestFinished(() => client.disconnect());
    await (await connectedLocker([client])).close();
    expect(await client.ping()).toBe('PONG');
  });

  test('lets a release that is under way give its true result', async () => {
    const locker = await connectedLocker(nodes);
    const released = (await locker.acquireFenced('a')).release();
    await locker.close();
    expect(await released).toBe(true);
  });

  test('lets the process exit, also with a frozen node', async () => {
    await found(nodes);
    await nodes[0].freeze();
    expect(await startActor('close', nodes).output()).toBe('LOCKER_CLOSED');
  });

  test('is not needed for the process to exit: no idle timer keeps it alive', async () => {
    expect(await startActor('forgetLease', nodes).output()).toBe('done');
  });
});

test('acquire, release, loss and node failure are published', async () => {
  const events = { acquire: [], release: [], loss: [], 'node-failure': [] };
  const locker = await connectedLocker(nodes);
  for (const [name, messages] of Object.entries(events)) {
    const listener = (message) => messages.push(message);
    subscribe(`fenced-redlock:${name}`, listener);
    onTestFinished(() => void unsubscribe(`fenced-redlock:${name}`, listener));
  }
  await nodes[2].kill();
  await locker.withFenced('a', () => {});
  await locker.acquireFenced('b', { ttlMs: 300 });
  await until('the loss', () => events.loss.length > 0);
  const elapsed = expect.any(Number);
  expect(events).toMatchObject({
    acquire: [{ token: { keys: ['a'] }, waitedMs: elapsed }, { token: { keys: ['b'] } }],
    release: [{ token: { keys: ['a'] }, heldMs: elapsed }],
    loss: [{ token: { keys: ['b'] }, error: { reason: 'expired' } }],
    'node-failure': [{ node: `127.0.0.1:${nodes[2].port}`, cause: expect.any(Error) }],
  });
});
