import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { buildOnce } from './fetch.ts';
import { startPostgres, startProxy, startRedis, startScript, until } from './index.ts';
import { executeOnce } from './single-use.ts';

function clientOf({ url }) {
  const client = new Redis(url, { retryStrategy: null }).on('error', () => {});
  onTestFinished(() => client.disconnect());
  return client;
}

function listens(port) {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect').then(
    () => Boolean(socket.destroy()),
    () => false,
  );
}

test.each(['running', 'freeze', 'kill'])('keepData keeps every acknowledged write (%s)', async (state) => {
  await using redis = await startRedis();
  let acknowledged = 0;
  const writing = Promise.allSettled(
    Array.from({ length: 20 }, async () => {
      const client = clientOf(redis);
      for (;;) {
        const count = await client.incr('n');
        acknowledged = Math.max(acknowledged, count);
      }
    }),
  );
  await until('some writes', () => acknowledged > 200);

  if (state !== 'running') await redis[state]();
  await redis.restart({ keepData: true });
  await writing;
  expect(await redis.call('GET', 'n')).toBe(`${acknowledged}`);

  await redis.restart({ keepData: false });
  await redis.restart({ keepData: true });
  expect(await redis.call('DBSIZE')).toBe(0);
});

test('a frozen node answers only after it thaws', async () => {
  await using redis = await startRedis();
  const client = clientOf(redis);
  await client.ping();
  await redis.freeze();
  const reply = client.ping();
  expect(await Promise.race([reply, new Promise((done) => setTimeout(done, 200, 'silence'))])).toBe(
    'silence',
  );
  await redis.thaw();
  expect(await reply).toBe('PONG');
  expect(await client.incr('n')).toBe(1);
});

test('a node that cannot start says why', async () => {
  await expect(startRedis({ args: ['--no-such-option', '1'] })).rejects.toThrow(/no-such-option/);
});

test('Postgres recovers committed rows after a crash, and its databases are apart', async () => {
  await using postgres = await startPostgres({ settings: { work_mem: '7MB' } });
  const url = await postgres.createDatabase();
  await executeOnce(url, "create table kept as select current_setting('work_mem') as setting");
  await postgres.crash();
  expect(await listens(postgres.port)).toBe(false);
  await postgres.restart();

  await expect(executeOnce(await postgres.createDatabase(), 'table kept')).rejects.toThrow(/does not exist/);
  const client = new pg.Client(url);
  await client.connect();
  expect((await client.query('table kept')).rows).toEqual([{ setting: '7MB' }]);
  await client.end();
});

test('the proxy delays in order, loses a reply, refuses and accepts', async () => {
  await using redis = await startRedis();
  await using proxy = await startProxy(redis.url);
  const client = clientOf(proxy);
  await client.ping();

  proxy.delay(200, 'requests');
  const sentMs = performance.now();
  const first = client.incr('n');
  await sleep(30);
  // After a stall the timer fires before the proxy has read the request.
  await nextTurn();
  proxy.delay(0);
  expect(await Promise.all([first, client.incr('n')])).toEqual([1, 2]);
  expect(performance.now() - sentMs).toBeGreaterThanOrEqual(200);

  proxy.stall('replies');
  const lost = expect(client.incr('n')).rejects.toThrow(/closed/);
  await until('the request to run', async () => (await redis.call('GET', 'n')) === '3');
  proxy.cut();
  await lost;
  proxy.resume();

  proxy.refuse();
  await expect(clientOf(proxy).ping()).rejects.toThrow();
  proxy.accept();
  expect(await clientOf(proxy).quit()).toBe('OK');
  await until('the connection to close', () => proxy.connections === 0);
});

test.each(['SIGKILL', 'SIGINT'])(
  'nothing outlives a process that gets %s',
  { timeout: 90_000 },
  async (signal) => {
    await using owner = startScript(new URL('fixtures/abandon.ts', import.meta.url));
    const { ports, dir } = await owner.receive();
    const listening = () => Promise.all(ports.map(listens));
    expect(await listening()).toEqual([true, true, true, true]);

    // Ctrl-C goes to the whole process group.
    process.kill(signal === 'SIGINT' ? -owner.pid : owner.pid, signal);
    await expect.poll(listening, { timeout: 30_000, interval: 300 }).toEqual([false, false, false, false]);
    await expect.poll(() => existsSync(dir), { timeout: 30_000 }).toBe(false);
  },
);

test('racing fetches build once, and a failed one is redone', async () => {
  const parent = await mkdtemp(join(tmpdir(), 'fetch-'));
  onTestFinished(() => rm(parent, { recursive: true }));
  const dir = join(parent, 'program');
  const halfBuild = () => mkdir(dir).then(() => Promise.reject(new Error('interrupted')));
  await expect(buildOnce(dir, halfBuild)).rejects.toThrow('interrupted');

  let builds = 0;
  await Promise.all([1, 2, 3].map(() => buildOnce(dir, () => mkdir(dir).then(() => builds++))));
  expect(builds).toBe(1);
});
