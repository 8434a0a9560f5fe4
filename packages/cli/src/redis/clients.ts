import { Cluster, Redis, type RedisOptions, ReplyError } from 'ioredis';
import type { NodeAddress } from '../settings/node-list.ts';

export type Client = Redis | Cluster;

/** As for the lock's own connections: no INFO is needed, and ioredis 5 recovers from an early hang-up. */
const OPTIONS = { disconnectTimeout: 100, enableReadyCheck: false, disableClientInfo: true };

export function connect(node: NodeAddress, options: RedisOptions): Client {
  return open(node, { ...options, ...OPTIONS }).on('error', () => {});
}

function open({ url, group }: NodeAddress, options: RedisOptions): Client {
  if (!group) return new Redis(url.href, options);
  const { kind, seeds, username, password, name, db, sentinelPassword } = group;
  const tls = group.tls ? {} : undefined;
  const server = { ...options, username, password, tls };
  if (kind === 'sentinel') {
    const sentinel = { sentinelPassword, sentinelTLS: tls, enableTLSForSentinelMode: group.tls };
    return new Redis({ ...server, ...sentinel, sentinels: seeds, name, db });
  }
  return new Cluster(seeds, {
    redisOptions: server,
    lazyConnect: options.lazyConnect,
    // It would go to any one master, which may be the silent one.
    enableReadyCheck: false,
    // Certificates name hosts, so the seeds' names must not be replaced by their addresses.
    dnsLookup: (host, done) => done(null, host),
  });
}

/** Connects a lazy client, and gives the servers behind it: a Cluster's masters, or else the client itself. */
export async function serversOf(client: Client, timeoutMs: number): Promise<Redis[]> {
  await new Promise((resolve, reject) => {
    // The event has the cause; `connect` says only that the connection closed.
    client.once('error', (error) => reject(Object(error).lastNodeError ?? error));
    client
      .connect()
      .then(() => handshake(client))
      .then(resolve, reject);
    setTimeout(() => reject(new Error(`no connection for ${timeoutMs} ms`)), timeoutMs).unref();
  });
  return client instanceof Cluster ? client.nodes('master') : [client];
}

/** ioredis 5 calls itself ready before AUTH and SELECT are answered. Any later reply shows that they have been. */
async function handshake(client: Client): Promise<void> {
  if (client instanceof Cluster) return;
  await client.time().catch((error) => error instanceof ReplyError || Promise.reject(error));
}
