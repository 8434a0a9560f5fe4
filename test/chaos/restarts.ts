// The faults in which nodes forget and nothing else goes wrong. Recovery must keep holders apart through all.
import { setTimeout as sleep } from 'node:timers/promises';
import type { RedisServer } from '../servers/index.ts';
import {
  type Fault,
  failover,
  kill,
  type Layer,
  type NodeAction,
  onNodes,
  PATIENCE_MS,
  restartEmpty,
} from './faults.ts';
import { LEASE_MS, NODES } from './stage.ts';

const ANY_NUMBER = [1, 2, 3, 4, NODES];

const flush: NodeAction = (node) => node.call('FLUSHALL');

/** Every loop of one worker keeps its key meanwhile, so the others are waiting for the keys that are lost. */
export const flushUnderHolders: Fault = async ({ servers, clients }, random, ms) => {
  const client = random.pick(...clients);
  await client.holdAfterRead(PATIENCE_MS);
  for (let flushes = 0; flushes < 3; flushes++) {
    await sleep(ms / 4);
    await Promise.all(servers.nodes.map(flush));
  }
  await sleep(LEASE_MS);
  client.carryOn();
  return `flush ${NODES}/${NODES} under w${client.input.worker}`;
};

export const RESTARTS: Layer = {
  // Often shorter than a recovery, so that nodes forget again before it has ended.
  restMs: [100, 4 * LEASE_MS],
  faults: {
    'all nodes flushed under holders': flushUnderHolders,
    'nodes flushed': onNodes('flush', flush, async () => {}, ANY_NUMBER),
    'nodes restarted empty': onNodes('wipe', kill, restartEmpty, ANY_NUMBER),
    'nodes restarted empty at once': onNodes('wipe', restartEmpty, async () => {}, ANY_NUMBER),
    'nodes restarted from old snapshots': onNodes(
      'rewind',
      (node) => node.call('SAVE'),
      (node) => node.restartFromSnapshot(),
      ANY_NUMBER,
    ),
    async 'rolling restart'({ servers }, random, ms) {
      for (const node of random.sample<RedisServer>(servers.nodes)) {
        await restartEmpty(node);
        await sleep(ms / NODES / 2);
      }
      return 'rolling restart';
    },
    'failover to a lagging replica': failover,
  },
};
