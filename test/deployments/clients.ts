import * as ioredis6 from 'ioredis';
import * as ioredis5 from 'ioredis5';
import * as redis6 from 'redis';
import * as redis5 from 'redis5';

// A place says where one node is, as JSON: `{ url, ca? }`, `{ seeds }` or `{ sentinels, name }`.

const quiet = (client) => client.on('error', () => {});

const ioredis = ({ Redis, Cluster }) => ({
  create({ url, ca, seeds, sentinels, name }, options = {}) {
    if (seeds) return quiet(new Cluster(seeds, options));
    if (sentinels) return quiet(new Redis({ sentinels, name, ...options }));
    // Without INFO, the ready check prints a warning.
    return quiet(new Redis(url, { enableReadyCheck: false, ...(ca && { tls: { ca } }), ...options }));
  },
  connect: async () => {},
  close: async (client) => client.disconnect(),
});

const nodeRedis = ({ createClient, createCluster, createSentinel }) => ({
  create({ url, ca, seeds, sentinels, name }, options = {}) {
    if (seeds) return quiet(createCluster({ rootNodes: seeds.map((socket) => ({ socket })), ...options }));
    if (sentinels) return quiet(createSentinel({ sentinelRootNodes: sentinels, name, ...options }));
    return quiet(createClient({ url, ...(ca && { socket: { tls: true, ca } }), ...options }));
  },
  connect: (client) => client.connect(),
  close: async (client) => client.isOpen && client.destroy(),
});

export const LIBRARIES = {
  'ioredis 5': ioredis(ioredis5),
  'ioredis 6': ioredis(ioredis6),
  'node-redis 5': nodeRedis(redis5),
  'node-redis': nodeRedis(redis6),
};

export const EACH_LIBRARY = Object.keys(LIBRARIES);

export const hasKeyPrefix = (library) => library !== 'node-redis 5';
