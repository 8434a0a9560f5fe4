import { InvalidArgumentError, sameServerError } from '../../../errors.ts';
import { type Clock, outsideCallers } from '../../../time/clock.ts';
import type { Driver } from '../driver.ts';
import type { Client } from './client.ts';
import { ClientDriver } from './client-driver.ts';
import { fromIoredis, type IoredisClient } from './ioredis.ts';
import { lockerOptions } from './ioredis-options.ts';
import { fromNodeRedis, type NodeRedisClient } from './node-redis.ts';
import { type NodeAddress, parseNodeUrl } from './node-url.ts';
import { openIoredis } from './open-ioredis.ts';

/** One vote: a URL, `host:port`, or a client of ioredis or node-redis. */
export type RedisNode = string | IoredisClient | NodeRedisClient;

type CheckedNode = { address: NodeAddress } | { ioredis: IoredisClient } | { nodeRedis: NodeRedisClient };

export function openDrivers(nodes: readonly RedisNode[], clock: Clock, timeoutMs: number): Driver[] {
  if (!Array.isArray(nodes) || nodes.length === 0) {
    throw new InvalidArgumentError('nodes', 'must be an array of at least one Redis URL or client');
  }
  // All are checked before any is opened, so that a bad one leaves no connection behind.
  const checked = Array.from(nodes, (node, index) => checkNode(`nodes[${index}]`, node));
  const places = checked.map((node, index) => ('address' in node ? placeOf(node.address) : nodes[index]));
  places.forEach((place, index) => {
    if (places.indexOf(place) < index) throw sameServerError(places.indexOf(place), index);
  });
  return checked.map((node, index) => {
    const client = outsideCallers(() => openClient(node, clock));
    // A group may have no one address, and several must be told apart.
    const address = client.address === client.topology ? `${client.topology} ${index + 1}` : client.address;
    return new ClientDriver(client, address, clock, timeoutMs);
  });
}

/** One sentinel can watch several masters. */
const placeOf = ({ url, group }: NodeAddress): string =>
  `${url.hostname}:${url.port || 6379}/${group?.name ?? ''}`;

function openClient(node: CheckedNode, clock: Clock): Client {
  if ('nodeRedis' in node) return fromNodeRedis(node.nodeRedis, clock);
  if ('ioredis' in node) return fromIoredis(node.ioredis, 'theirs', clock);
  const isCluster = node.address.group?.kind === 'cluster';
  return fromIoredis(openIoredis(node.address, isCluster ? {} : lockerOptions(clock.nowMs)), 'ours', clock);
}

function checkNode(name: string, node: RedisNode): CheckedNode {
  if (typeof node === 'string') return { address: parseNodeUrl(name, node) };
  if (typeof node?.eval === 'function') {
    if ('status' in node && typeof node.duplicate === 'function') return { ioredis: node };
    // node-redis 4 has no `destroy`.
    if ('destroy' in node && ('isReady' in node || 'masters' in node)) return { nodeRedis: node };
  }
  throw new InvalidArgumentError(
    name,
    'must be a Redis URL, or a client of ioredis 5 or 6 or of node-redis 5 or 6',
  );
}
