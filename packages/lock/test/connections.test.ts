import { execFileSync } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { failure } from '../../../test/support/failure.ts';
import {
  blockEventLoop,
  connectedLocker,
  freshKey,
  lockerOn,
  proxiesTo,
  scriptCalls,
  useNodes,
} from '../../../test/support/lockers.ts';

const nodes = useNodes(3);
const asApp = (node) => node.url.replace('//', '//app:secret@');
const allowApp = (node, ...rules) =>
  node.call('ACL', 'SETUSER', 'app', 'reset', 'on', '>secret', '~*', '+@all', ...rules);

test.each([
  ['a URL', (url) => url],
  ['a new client', (url) => new Redis(url).on('error', () => {})],
  [
    'a connected client',
    async (url) => {
      const client = new Redis(url).on('error', () => {});
      await client.ping();
      return client;
    },
  ],
])('%s whose database cannot be selected takes no lock in another', async (_, open) => {
  await allowApp(nodes[0], '-select');
  for (const [url, cause] of [
    [`${asApp(nodes[0])}/2`, /select/],
    [`${nodes[0].url}/99`, /DB index/],
  ]) {
    const node = await open(url);
    onTestFinished(() => node.disconnect?.());
    expect(await failure(lockerOn([node]).acquireFenced('a', { waitMs: 300 }))).toMatchObject({
      code: 'NO_QUORUM',
      message: expect.stringMatching(cause),
    });
  }
  expect(await nodes[0].call('DBSIZE')).toBe(0);
});

test('a client that was refused its database earlier locks there once it is allowed', async () => {
  await allowApp(nodes[0], '-select');
  const url = `${asApp(nodes[0])}/2`;
  const client = new Redis(url).on('error', () => {});
  onTestFinished(() => client.disconnect());
  await client.ping();
  await allowApp(nodes[0]);
  await lockerOn([client]).acquireFenced('a');
  expect(await lockerOn([url]).tryAcquireFenced('a')).toBeNull();
});

test('a client whose server was busy with a script when the locker was made still votes', async () => {
  const client = new Redis(`${nodes[0].url}/2`);
  const hog = new Redis(nodes[0].url);
  onTestFinished(() => void [client.disconnect(), hog.disconnect()]);
  await Promise.all([client.ping(), hog.config('SET', 'lua-time-limit', '10')]);
  onTestFinished(() => nodes[0].call('CONFIG', 'SET', 'lua-time-limit', 5000));
  const killed = failure(hog.eval('while true do end', 0));
  await until('BUSY', () => client.ping().then(() => false, Boolean));
  const locker = lockerOn([client]);
  await client.script('KILL');
  await killed;
  expect(await (await locker.acquireFenced('a', { waitMs: 3000 })).release()).toBe(true);
});

test('a connection whose reply waited behind a blocked event loop is not taken for half-open', async () => {
  const locker = await connectedLocker([nodes[0]], { timeoutMs: 300 });
  const connections = async () => /total_connections_received:(\d+)/.exec(await nodes[0].call('INFO'))[1];
  const before = Number(await connections());
  const attempt = locker.tryAcquireFenced('a');
  await new Promise(setImmediate);
  // Blocks until the node has answered a later command, from another process.
  const ping = `net.connect(${nodes[0].port}, '127.0.0.1').on('data', () => process.exit()).write('PING\\r\\n')`;
  execFileSync(process.execPath, ['-e', ping]);
  blockEventLoop(700);
  expect(await attempt).not.toBeNull();
  // The ping's, and the one that asks.
  expect(Number(await connections())).toBe(before + 2);
});

test('a call sent behind a refused password does not count, although the default user could run it', async () => {
  await allowApp(nodes[0]);
  const [proxy] = await proxiesTo([nodes[0]]);
  const locker = await connectedLocker([asApp(proxy)], { timeoutMs: 20_000 });
  await allowApp(nodes[0], 'resetpass', '>another');
  // A frozen node answers all that it was sent at once.
  await nodes[0].freeze();
  proxy.cut();
  await sleep(300);
  const attempt = failure(locker.tryAcquireFenced('a'));
  await sleep(100);
  await nodes[0].thaw();
  expect(await attempt).toMatchObject({ code: 'NO_QUORUM' });
});

test('a URL gives no vote while a reconnection cannot select its database, and votes once it can', async () => {
  await allowApp(nodes[0]);
  const locker = await connectedLocker([`${asApp(nodes[0])}/2`]);
  await locker.acquireFenced('a', { ttlMs: 600_000 });
  await allowApp(nodes[0], '-select');
  await nodes[0].call('CLIENT', 'KILL', 'USER', 'app');
  expect(await failure(locker.acquireFenced('a', { waitMs: 1000 }))).toMatchObject({ code: 'NO_QUORUM' });
  await allowApp(nodes[0]);
  const { owner } = await locker.acquireFenced('b');
  expect(await nodes[0].call('EVAL', "redis.call('SELECT', 2) return redis.call('GET', 'lock:b')", 0)).toBe(
    owner,
  );
});

test('an address that accepts and hangs up is retried at a calm pace, and used once it works', async () => {
  const acceptedAt = [];
  const hangUp = createServer((socket) => {
    acceptedAt.push(performance.now());
    socket.on('error', () => {}).end();
  });
  await once(hangUp.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void hangUp.close());
  const [proxy] = await proxiesTo([nodes[0]]);
  const locker = await connectedLocker([proxy]);
  proxy.retarget(hangUp.address());
  proxy.cut();
  await until('ten attempts', () => acceptedAt.length >= 10);
  // A lower bound, which no load on the machine can break.
  expect(acceptedAt[9] - acceptedAt[0]).toBeGreaterThan(400);
  proxy.retarget(nodes[0]);
  expect(await (await locker.acquireFenced('a')).release()).toBe(true);
});

test('a URL follows its address from a demoted primary to the promoted one', async () => {
  const [proxy] = await proxiesTo([nodes[0]]);
  const locker = await connectedLocker([proxy], { recoveryMs: 100 });
  proxy.retarget(nodes[1]);
  await nodes[0].call('REPLICAOF', '127.0.0.1', nodes[1].port);
  try {
    const { owner } = await locker.acquireFenced('a');
    expect(await nodes[1].call('GET', 'lock:a')).toBe(owner);
  } finally {
    await nodes[0].call('REPLICAOF', 'NO', 'ONE');
  }
});

test('a node that answers but refuses writes is published as failing, once', async () => {
  const locker = await connectedLocker(nodes);
  const causes = [];
  const listener = ({ cause }) => causes.push(cause.message);
  subscribe('fenced-redlock:node-failure', listener);
  onTestFinished(() => void unsubscribe('fenced-redlock:node-failure', listener));
  await nodes[2].call('CONFIG', 'SET', 'maxmemory', 1);
  onTestFinished(() => nodes[2].call('CONFIG', 'SET', 'maxmemory', 0));
  for (let i = 0; i < 5; i++) await locker.withFenced(freshKey(), ({ keys }) => locker.inspect(keys[0]));
  expect(causes).toEqual([expect.stringContaining('OOM')]);
});

test('a node that could not identify itself at first is asked again before any call', async () => {
  await allowApp(nodes[0], '-@scripting');
  const locker = lockerOn([asApp(nodes[0])]);
  expect(await failure(locker.tryAcquireFenced('a'))).toMatchObject({ code: 'NO_QUORUM' });
  await nodes[0].call('CONFIG', 'RESETSTAT');
  await nodes[0].call('ACL', 'SETUSER', 'app', '+@scripting');
  await until('it to be asked', async () => (await scriptCalls(nodes[0])) > 0);
  await nodes[0].call('PING');
  expect(await locker.tryAcquireFenced('a')).not.toBeNull();
});

test('the first call waits for a client that is still connecting and has no offline queue', async () => {
  const client = new Redis(nodes[0].url, { enableOfflineQueue: false });
  onTestFinished(() => client.disconnect());
  const locker = lockerOn([client], { timeoutMs: 20_000 });
  await Promise.resolve().then(() => new Promise(process.nextTick));
  expect(await locker.tryAcquireFenced('a')).not.toBeNull();
});
