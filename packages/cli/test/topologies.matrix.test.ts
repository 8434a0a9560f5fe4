import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { createServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { startCluster, startRedis, startSentinel, startTlsRedis } from '../../../test/servers/index.ts';
import { HOST } from '../../../test/servers/ports.ts';
import { cli, on, start } from './rig.ts';

const address = ({ host, port }) => `${host}:${port}`;

test.each([
  ['a Cluster', startCluster, ({ seeds }) => `redis+cluster://${address(seeds[0])}`, 3],
  [
    'a Sentinel group',
    startSentinel,
    ({ sentinels: [a, b], name }) => `redis+sentinel://${address(a)}/${name}?seed=${address(b)}`,
    1,
  ],
  ['a TLS server', startTlsRedis, ({ url }) => url, 1],
])('every command works on %s', { timeout: 120_000 }, async (_, startServers, urlOf, masters) => {
  const servers = await startServers();
  onTestFinished(() => servers.stop());
  const env = { ...on([{ url: urlOf(servers) }]), NODE_EXTRA_CA_CERTS: servers.caPath };
  const json = async (...args) => JSON.parse((await cli([...args, '--json'], env)).stdout);

  const keys = ['a', 'b', 'c', 'd'];
  const runs = keys.map((key) =>
    start(['run', key, '--ttl', '10m', '--', 'sh', '-c', 'echo ready; read line'], env),
  );
  for (const run of runs) await run.printed(/ready/);
  expect(await json('status')).toMatchObject(keys.map((key) => ({ key, state: 'held' })));
  expect(await json('release', 'a')).toMatchObject({ released: true });
  expect(await runs.shift().ended).toMatchObject({ code: 76 });
  for (const run of runs) run.child.stdin.end('\n');
  for (const run of runs) expect(await run.ended).toMatchObject({ code: 0 });
  expect(await json('status')).toEqual([]);

  const { healthy, findings } = await json('doctor');
  expect(healthy).toBe(true);
  expect(findings.filter(({ check, level }) => check === 'channels' && level === 'ok')).toHaveLength(masters);
});

test("a Sentinel URL's database is the one that is locked in, and doctor knows a bare Sentinel", async () => {
  await using servers = await startSentinel();
  const sentinel = address(servers.sentinels[0]);
  await servers.master.call(
    'EVAL',
    "redis.call('SELECT', 2) redis.call('SET', 'lock:job', 'app', 'PX', 6e5)",
    0,
  );
  const run = (tail) =>
    cli(
      ['run', 'job', '--wait', '0', '--', 'true'],
      on([{ url: `redis+sentinel://${sentinel}/${servers.name}${tail}` }]),
    );
  expect([await run('?db=2'), await run('/2'), await run('')].map(({ code }) => code)).toEqual([75, 75, 0]);
  expect((await cli(['doctor'], on([{ url: sentinel }]))).stdout).toMatch(/error .* role +a Sentinel/);
});

test("a Cluster's errors name their cause, and doctor finds its silent master", async () => {
  await using servers = await startCluster();
  const seed = address(servers.seeds[0]);
  for (const args of [['doctor'], ['status', 'key']]) {
    const { stdout } = await cli(args, on([{ url: `redis+cluster://harness:wrong@${seed}` }]));
    expect(stdout).toContain('WRONGPASS');
  }
  await servers.masters[2].freeze();
  const { stdout } = await cli(['doctor', '--timeout', '3s'], on([{ url: `redis+cluster://${seed}` }]));
  expect(stdout).toMatch(new RegExp(`error +${address(servers.seeds[2])} +reachable`));
});

test('a server that is routed by its TLS name is reached, by the lock and by the scans and checks', async () => {
  await using certified = await startTlsRedis();
  await using server = await startRedis();
  const key = await readFile(join(dirname(certified.caPath), 'key.pem'));
  const router = createServer({ cert: certified.ca, key }, (client) => {
    client.on('error', () => {});
    if (client.servername !== 'localhost') return void client.destroy();
    client.pipe(connect(server.port, HOST).on('error', () => {})).pipe(client);
  });
  await once(router.listen(0, HOST), 'listening');
  onTestFinished(() => void router.close());

  const url = `rediss://localhost:${router.address().port}`;
  const env = { ...on([{ url }]), NODE_EXTRA_CA_CERTS: certified.caPath };
  for (const line of ['run job -- true', 'status', 'doctor']) {
    expect(await cli(line.split(' '), env), line).toMatchObject({ code: 0, stderr: '' });
  }
});
