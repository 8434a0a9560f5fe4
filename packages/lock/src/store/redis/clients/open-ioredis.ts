import { isIP } from 'node:net';
import { Cluster, Redis, type RedisOptions } from 'ioredis';
import { ignore } from './client.ts';
import { OWN_OPTIONS } from './ioredis-options.ts';
import { hostOf, type NodeAddress } from './node-url.ts';

/** A client for a node that was given as a URL. */
export function openIoredis(address: NodeAddress, options: RedisOptions = {}): Redis | Cluster {
  // Proxies such as twemproxy hang up on HELLO, which ioredis 6 would send. Nothing here needs RESP3.
  return open(address, { protocol: 2, ...options, ...OWN_OPTIONS } as RedisOptions).on('error', ignore);
}

function open({ url, hasTls, group }: NodeAddress, options: RedisOptions): Redis | Cluster {
  // Node sends no server name unless it is told to, and many hosts route by it. An address is no name.
  const named = isIP(hostOf(url)) ? {} : { servername: url.hostname };
  if (!group) return new Redis(url.href, hasTls ? { ...options, tls: named } : options);

  const { kind, seeds, username, password, name, db, sentinelPassword } = group;
  // A group's members have names of their own, which their certificates must match.
  const tls = hasTls ? {} : undefined;
  const server = { ...options, username, password, tls };
  if (kind === 'sentinel') {
    const sentinel = { sentinelPassword, sentinelTLS: tls, enableTLSForSentinelMode: hasTls };
    return new Redis({ ...server, ...sentinel, sentinels: seeds, name, db });
  }
  return new Cluster(seeds, {
    redisOptions: server,
    lazyConnect: options.lazyConnect ?? false,
    // It would go to any one master, which may be the silent one.
    enableReadyCheck: false,
    // Certificates name hosts, so the seeds' names must not be replaced by their addresses.
    dnsLookup: (host, done) => done(null, host),
  });
}
