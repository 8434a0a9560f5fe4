import { plural } from './format.ts';
import { ADVISORY, ETCD } from './locks.ts';
import { PEERS } from './peers.ts';
import type { Entrant, Scenario, Variation, WorkloadName } from './scenario.ts';

const ALL = Object.keys(PEERS);
/** The others lock one key at a time. */
const MULTI_KEY = ['redlock 4.2', 'redlock 5 beta', '@sesamecare-oss/redlock'];

const peers = (libraries = ALL, variation: Variation = {}): Entrant[] =>
  libraries.flatMap((library) =>
    [false, true].map((pipelining) => ({ name: library, library, pipelining, ...variation })),
  );

const row = (
  id: string,
  title: string,
  workload: WorkloadName,
  callers: number,
  rest: Partial<Scenario> = {},
): Scenario => ({ id, title, workload, callers, rivals: peers(), ...rest });

/** One row for each number of callers. */
const rows = (id: string, title: string, workload: WorkloadName, sizes: number[], rest?: Partial<Scenario>) =>
  sizes.map((callers) =>
    row(`${id}-${callers}`, `${title}, ${plural(callers, 'caller')}`, workload, callers, rest),
  );

const unguarded = (workload: WorkloadName) => ({
  rivals: [{ name: 'unguarded SQL', library: 'pg', workload }],
  stretch: 2,
});

const unfenced = (workload: WorkloadName, libraries = ALL) => ({
  rivals: peers(libraries, { workload }),
  stretch: 1.5,
});

const semaphore = (limit: number) => ({
  ours: { options: { limit } },
  rivals: peers(['redis-semaphore'], { options: { limit } }),
});

const CONTENDED = { processes: 4, stretch: 3 };

export const TABLES: Record<string, Scenario[]> = {
  'The lock': [
    // The chart shows every peer. The busiest row is first, so that every library's code is optimised for the rest.
    ...rows('cycle', 'Acquire and release', 'fresh', [256, 32, 16, 1], { finalists: ALL.length }),
    ...rows('callers', 'Acquire and release', 'fresh', [4]),
    ...rows('callers', 'Acquire and release', 'fresh', [2000], { stretch: 2 }),
    ...rows('reused', 'Reused keys', 'reused', [64, 1]),
    ...rows('three', '3 nodes', 'fresh', [64, 1], { nodes: 3 }),
    ...rows('delay', '2 ms of network delay', 'fresh', [64, 1], { delayMs: 2 }),
    ...rows('with', '`withFenced`', 'using', [64, 1]),
    ...rows('multi', '4 keys a lock', 'multiKey', [64, 1], { rivals: peers(MULTI_KEY) }),
    row('processes', '4 processes of 32 callers', 'fresh', 32, { processes: 4, stretch: 2 }),
    row('hot', 'One hot key, 4 processes of 4 callers', 'hot', 4, CONTENDED),
    row('hot-polling', 'The same, the peers polling every 1 ms', 'hot', 4, {
      ...CONTENDED,
      rivals: peers(ALL, { retryMs: 1 }),
    }),
  ],

  Semaphores: [
    ...rows('semaphore-own', 'A semaphore for each call', 'fresh', [32], semaphore(3)),
    ...rows('semaphore-one', 'One semaphore of 64 permits', 'oneKey', [32], semaphore(64)),
    row('semaphore-hot', '3 permits, 4 processes of 4 callers', 'hot', 4, { ...CONTENDED, ...semaphore(3) }),
  ],

  'etcd and advisory locks': [
    ...rows('etcd', '3 nodes with `appendfsync always`', 'fresh', [200, 24, 1], {
      nodes: 3,
      stretch: 2,
      ours: { servers: 'durable' },
      rivals: [{ name: 'etcd, 3 members', library: ETCD, servers: 'etcd' }],
    }),
    ...rows('advisory', '3 nodes and the claim', 'claimed', [200, 24, 1], {
      nodes: 3,
      rivals: [{ name: ADVISORY, library: ADVISORY, workload: 'fresh' }],
    }),
  ],

  'With Postgres': [
    ...rows(
      'deposit',
      'Lock, claim, read and guarded write',
      'fencedDeposit',
      [64, 1],
      unfenced('plainDeposit'),
    ),
    ...rows(
      'by-hand',
      'The same, the peers fenced by hand',
      'fencedDeposit',
      [64],
      unfenced('handFencedDeposit'),
    ),
    ...rows(
      'transfer',
      'Transfer under two keys',
      'fencedTransfer',
      [64, 1],
      unfenced('plainTransfer', MULTI_KEY),
    ),
    ...rows('update', '`fencedUpdate`', 'fencedWrite', [16, 1], unguarded('plainWrite')),
    ...rows(
      'update-kysely',
      '`fencedUpdate` with Kysely',
      'fencedKyselyWrite',
      [16],
      unguarded('plainWrite'),
    ),
    ...rows('update-delay', '`fencedUpdate`, 2 ms of delay', 'fencedWrite', [1], {
      ...unguarded('plainWrite'),
      delayMs: 2,
    }),
    ...rows('transaction', '`fencedTransaction`', 'fencedTransaction', [16], unguarded('plainTransaction')),
  ],
};
