import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { dirname, join } from 'node:path';
import { createServer } from 'node:tls';
import { expect, vi } from 'vitest';
import { startScript, startTlsRedis } from '../servers/index.ts';
import { HOST } from '../servers/ports.ts';
import { test } from '../support/stage.ts';

test.for([
  { host: 'localhost', serverName: 'localhost' },
  // TLS allows no address as a server name.
  { host: HOST, serverName: false },
])('a rediss:// URL for $host sends the server name $serverName', async ({ host, serverName }, { stage }) => {
  const [{ ca, caPath }, [server]] = await Promise.all([stage.own(startTlsRedis()), stage.nodes(1)]);
  const key = await readFile(join(dirname(caPath), 'key.pem'));
  const router = createServer({ cert: ca, key }, (client) => {
    client.on('error', () => {});
    if (client.servername !== serverName) return void client.destroy();
    client.pipe(connect(server.port, HOST).on('error', () => {})).pipe(client);
  });
  await once(router.listen(0, HOST), 'listening');
  stage.atEnd(() => void router.close());

  // Only a new process can be told to trust the certificate.
  vi.stubEnv('NODE_EXTRA_CA_CERTS', caPath);
  const input = { nodes: [`rediss://${host}:${router.address().port}`], key: 'a', timeoutMs: 5000 };
  const script = await stage.own(startScript(new URL('../support/lock-once.ts', import.meta.url), input));
  vi.unstubAllEnvs();
  await script.receive();
  script.send('go');
  expect(await script.receive()).toBe('held');
});
