import { stoppable, untilReady } from './host.ts';
import { localHost } from './local-host.ts';
import { HOST, reservePort } from './ports.ts';
import { twemproxyProgram } from './programs.ts';
import { callOnce } from './single-use.ts';

/** Starts twemproxy before one Redis server, as a local process. */
export async function startTwemproxy(server: { port: number }) {
  const stats = await reservePort();
  const args = ['-c', 'twemproxy.yml', '-o', 'log', '-a', HOST, '-s', `${stats.port}`];
  const host = await localHost(await twemproxyProgram(), () => args);
  const config = [
    'locks:',
    `  listen: ${HOST}:${host.port}`,
    '  redis: true',
    '  hash_tag: "{}"',
    '  servers:',
    `    - ${HOST}:${server.port}:1`,
  ];
  await host.start({ 'twemproxy.yml': `${config.join('\n')}\n` });
  await untilReady('twemproxy', host, () => callOnce({ port: host.port }, 'GET', 'probe'));
  return stoppable({ url: `redis://${HOST}:${host.port}`, port: host.port }, () =>
    host.remove().then(stats.release),
  );
}
