import { type Stoppable, stopAll, stoppable } from './host.ts';
import { HOST } from './ports.ts';
import { type RedisServer, startNodes, startRedis } from './redis.ts';
import { until } from './until.ts';

export interface ClusterServers extends Stoppable {
  readonly masters: RedisServer[];
  /** For `new Cluster(seeds)`. */
  readonly seeds: { host: string; port: number }[];
  slotOf(key: string): Promise<number>;
  masterOf(slot: number): RedisServer;
  /** Marks the slot as migrating to another master. No key has moved yet. */
  beginMove(slot: number): Promise<SlotMove>;
  /** Starts a replica of this master, and waits until it has a full copy and every master knows of it. */
  addReplica(master: RedisServer): Promise<RedisServer>;
}

export interface SlotMove {
  readonly from: RedisServer;
  readonly to: RedisServer;
  /** Moves these keys, or all that are left in the slot. */
  moveKeys(keys?: string[]): Promise<void>;
  /** Moves the remaining keys and hands the slot over. */
  finish(): Promise<void>;
}

const SLOTS = 16_384;
const MASTERS = 3;
const MEMBER = { local: true, args: ['--cluster-enabled', 'yes', '--repl-diskless-sync-delay', '0'] };

/** Starts a Redis Cluster of three masters, as local processes. */
export async function startCluster(): Promise<ClusterServers> {
  const masters = await startNodes(MASTERS, MEMBER);
  const master = (index: number) => masters[index % MASTERS] as RedisServer;
  const owners = Array.from({ length: SLOTS }, (_, slot) => master(Math.floor((slot * MASTERS) / SLOTS)));
  const masterOf = (slot: number) => owners[slot] as RedisServer;

  for (const [index, node] of masters.entries()) {
    await node.call('CLUSTER', 'SET-CONFIG-EPOCH', index + 1);
    await node.call('CLUSTER', 'ADDSLOTS', ...[...owners.keys()].filter((slot) => owners[slot] === node));
  }
  for (const [index, node] of masters.entries())
    await node.call('CLUSTER', 'MEET', HOST, master(index + 1).port);
  for (const node of masters) {
    await until('the Cluster to form', async () => /state:ok/.test(await node.call('CLUSTER', 'INFO')));
  }

  async function beginMove(slot: number): Promise<SlotMove> {
    const from = masterOf(slot);
    const to = master(masters.indexOf(from) + 1);
    const toId = await to.call<string>('CLUSTER', 'MYID');
    await to.call('CLUSTER', 'SETSLOT', slot, 'IMPORTING', await from.call<string>('CLUSTER', 'MYID'));
    await from.call('CLUSTER', 'SETSLOT', slot, 'MIGRATING', toId);

    async function moveKeys(chosen?: string[]) {
      const keys = chosen ?? (await from.call<string[]>('CLUSTER', 'GETKEYSINSLOT', slot, 100_000));
      if (keys.length > 0) await from.call('MIGRATE', HOST, to.port, '', 0, 30_000, 'KEYS', ...keys);
    }

    async function finish() {
      await moveKeys();
      for (const node of new Set([to, from, ...masters]))
        await node.call('CLUSTER', 'SETSLOT', slot, 'NODE', toId);
      owners[slot] = to;
    }

    return { from, to, moveKeys, finish };
  }

  const replicas: RedisServer[] = [];
  async function addReplica(of: RedisServer) {
    const replica = await startRedis(MEMBER);
    replicas.push(replica);
    for (const { port } of masters) await replica.call('CLUSTER', 'MEET', HOST, port);
    const masterId = await of.call<string>('CLUSTER', 'MYID');
    await until('the replica to meet its master', () => replica.call('CLUSTER', 'REPLICATE', masterId));
    await until('the replica to catch up', async () =>
      /link_status:up/.test(await replica.call('INFO', 'replication')),
    );
    for (const node of masters) {
      await until('the masters to know the replica', async () =>
        (await node.call<string>('CLUSTER', 'NODES')).includes(`slave ${masterId}`),
      );
    }
    return replica;
  }

  const seeds = masters.map(({ port }) => ({ host: HOST, port }));
  const slotOf = (key: string) => master(0).call<number>('CLUSTER', 'KEYSLOT', key);
  return stoppable({ masters, seeds, slotOf, masterOf, beginMove, addReplica }, () =>
    stopAll([...masters, ...replicas]),
  );
}
