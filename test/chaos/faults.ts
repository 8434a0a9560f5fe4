import { setTimeout as sleep } from 'node:timers/promises';
import type { Random } from '../random.ts';
import { follow, type RedisServer, startProxy, type TcpProxy, until } from '../servers/index.ts';
import type { Client, Recording } from './client.ts';
import { nowMs, type Turn } from './history.ts';
import { LEASE_MS, NODES, type Stage } from './stage.ts';
import { KEYS } from './workloads.ts';

/** Does harm for at least `ms`, undoes it, and gives a short label. Draws the same from `random` on any machine. */
export type Fault = (stage: Stage, random: Random, ms: number) => Promise<string>;

/** Faults of one layer take turns, with a rest between them. Different layers overlap. */
export interface Layer {
  restMs: [number, number];
  faults: Record<string, Fault>;
}

const YEAR_MS = 365 * 86_400_000;
export const PATIENCE_MS = 20_000;

/** Kleppmann's pause: it lasts until another worker has written the same key. Gives the turn that it caught. */
export async function freezeUntilSuperseded(client: Client, recording: Recording, ms: number) {
  const frozen = await client.holdAfterRead(PATIENCE_MS);
  client.freeze();
  client.carryOn();
  // A lock that stays stuck is for the checker to report.
  const patiently = (what: string, probe: (turn: Turn) => unknown) =>
    frozen && until(what, () => probe(frozen), PATIENCE_MS).catch(() => {});
  await sleep(ms);
  await patiently('a newer write', (turn) =>
    turn.keys.some((key) => recording.writtenSince(key, turn.grantedMs)),
  );
  client.thaw();
  await patiently('the late write', ({ id }) => recording.turns.get(id)?.endedMs);
  return frozen;
}

export const freezeAfterRead: Fault = async ({ clients, recording }, random, ms) => {
  const client = random.pick(...clients);
  await freezeUntilSuperseded(client, recording, ms);
  return `freeze w${client.input.worker}`;
};

/** A late write loses an update only if it replaces what it has read, so this goes on until it catches such a turn. */
export const freezeBeforeOverwrite: Fault = async ({ clients, recording }, random, ms) => {
  const client = random.pick(...clients);
  for (;;) {
    const frozen = await freezeUntilSuperseded(client, recording, ms);
    if (!frozen || ['counter', 'set'].includes(frozen.workload)) return `freeze w${client.input.worker}`;
  }
};

const workers: Layer['faults'] = {
  'worker frozen after its read': freezeAfterRead,
  async 'worker frozen anywhere'({ clients }, random, ms) {
    const client = random.pick(...clients);
    client.freeze();
    await sleep(ms);
    client.thaw();
    return `freeze w${client.input.worker}`;
  },
  async 'worker killed'({ clients }, random, ms) {
    const client = random.pick(...clients);
    await client.kill();
    await Promise.all([sleep(ms), client.start()]);
    return `kill w${client.input.worker}`;
  },
};

const clocks: Layer['faults'] = {
  async 'clock shifted by years'({ clients }, random, ms) {
    const client = random.pick(...clients);
    const years = random.integer(1, 30) * random.pick(-1, 1);
    client.order({ clockShiftMs: years * YEAR_MS });
    await sleep(2 * ms);
    client.order({ clockShiftMs: 0 });
    return `w${client.input.worker} ${years > 0 ? '+' : '−'}${Math.abs(years)} years`;
  },
};

export type NodeAction = (node: RedisServer) => Promise<unknown>;

/** Harms a minority in most cases, so that the workers run on while it lasts. */
export function onNodes(verb: string, harm: NodeAction, heal: NodeAction, counts = [1, 2, 2, 3, 4]): Fault {
  return async ({ servers }, random, ms) => {
    const victims = random.sample(servers.nodes, random.pick(...counts));
    await Promise.all(victims.map(harm));
    await sleep(ms);
    await Promise.all(victims.map(heal));
    return `${verb} ${victims.length}/${NODES}`;
  };
}

export const kill: NodeAction = (node) => node.kill();
export const restartEmpty: NodeAction = (node) => node.restart({ keepData: false });

export const failover: Fault = async ({ servers, clients }, random, ms) => {
  const index = random.integer(0, NODES - 1);
  const [master, replica] = [servers.nodes[index] as RedisServer, servers.spare];
  await using replication = await startProxy(master.url);
  await follow(replica, replication);
  replication.stall();
  await sleep(ms);
  await master.kill();
  await replica.call('REPLICAOF', 'NO', 'ONE');
  for (const { links } of clients) links.nodes[index]?.retarget(replica);
  [servers.nodes[index], servers.spare] = [replica, master];
  await restartEmpty(master);
  return 'failover';
};

const nodes: Layer['faults'] = {
  'nodes frozen': onNodes(
    'freeze',
    (node) => node.freeze(),
    (node) => node.thaw(),
  ),
  'nodes killed': onNodes('kill', kill, (node) => node.restart({ keepData: true })),
  'nodes restarted empty': onNodes('wipe', kill, restartEmpty),
  // Back at once, while the leases that they forgot still run.
  'all nodes restarted empty': onNodes('wipe', restartEmpty, async () => {}, [NODES]),
  async 'keys evicted early'({ servers }, random, ms) {
    const victims = random.sample(servers.nodes, random.integer(3, NODES));
    for (const endMs = nowMs() + ms; nowMs() < endMs; await sleep(40)) {
      await Promise.all(victims.map((node) => node.call('DEL', ...KEYS.map((key) => `lock:${key}`))));
    }
    return `evict ${victims.length}/${NODES}`;
  },
  'failover to a lagging replica': failover,
};

type PickLinks = (stage: Stage, random: Random) => TcpProxy[];

const redisLinks: PickLinks = ({ clients }, random) =>
  clients.flatMap(({ links }) => random.sample(links.nodes, random.integer(0, 3)));

const postgresLink: PickLinks = ({ clients }, random) => [random.pick(...clients).links.postgres];

function stall(label: string, pick: PickLinks, { thenCut }: { thenCut: boolean }): Fault {
  return async (stage, random, ms) => {
    const links = pick(stage, random);
    for (const link of links) link.stall(random.pick('requests', 'replies', undefined));
    await sleep(ms);
    for (const link of links) {
      if (thenCut) link.cut();
      link.resume();
    }
    return label;
  };
}

function delay(label: string, pick: PickLinks): Fault {
  return async (stage, random, ms) => {
    const links = pick(stage, random);
    for (const link of links)
      link.delay(random.between(10, 1.5 * LEASE_MS), random.pick('requests', 'replies'));
    await sleep(ms);
    for (const link of links) link.delay(0);
    return label;
  };
}

const network: Layer['faults'] = {
  'partition, different per worker': stall('partition', redisLinks, { thenCut: false }),
  'Redis connections cut': stall('cut Redis', redisLinks, { thenCut: true }),
  'Redis connections delayed': delay('slow Redis', redisLinks),
  'Postgres connections cut': stall('cut PG', postgresLink, { thenCut: true }),
  'Postgres connections delayed': delay('slow PG', postgresLink),
};

const postgres: Layer['faults'] = {
  async 'Postgres crashed'({ servers }, _, ms) {
    await servers.postgres.crash();
    await sleep(ms);
    await servers.postgres.restart();
    return 'crash';
  },
};

export const LAYERS: Record<string, Layer> = {
  Workers: { restMs: [500, 5500], faults: workers },
  Clocks: { restMs: [2000, 8000], faults: clocks },
  Redis: { restMs: [500, 5500], faults: nodes },
  Network: { restMs: [500, 5500], faults: network },
  Postgres: { restMs: [4000, 70_000], faults: postgres },
};
