import { OURS } from './assignment.ts';
import { plural } from './format.ts';
import type { Entrant, Scenario, Variation } from './scenario.ts';

const BASE_LINES = {
  exclusive: { name: 'an exclusive lock', library: OURS, workload: 'fresh' },
  claimed: { name: 'an exclusive lock', library: OURS, workload: 'claimed' },
  using: { name: '`withFenced`', library: OURS, workload: 'using' },
  urls: { name: 'URLs', library: OURS },
  plainNode: { name: 'one plain node', library: OURS },
  namedSql: { name: 'unguarded, named', library: 'pg', workload: 'plainNamedWrite' },
  flat: { name: 'no inner section', library: OURS, workload: 'fencedTransaction' },
} satisfies Record<string, Entrant>;

/** A feature for ten times the usual 32 callers, which also gets its code optimised, and then for one. */
const feature = (id: string, title: string, ours: Variation, baseLine: Entrant, rest?: Partial<Scenario>) =>
  [320, 1].map(
    (callers): Scenario => ({
      id: `${id}-${callers}`,
      title: `${title}, ${plural(callers, 'caller')}`,
      workload: 'fresh',
      callers,
      ours,
      rivals: [baseLine],
      ...rest,
    }),
  );

const { exclusive, claimed, using, urls, plainNode, namedSql, flat } = BASE_LINES;
const shared = { mode: 'shared' } as const;
const TRANSACTIONS = { stretch: 2 };

const LIBRARIES = [
  'pg',
  'Kysely 0.29',
  'Drizzle on pg',
  'postgres.js 4',
  'Prisma 7',
  'Knex 3',
  'Sequelize 6',
  'TypeORM 1',
  'MikroORM 6',
];

const guards = (library: string) =>
  ([1, 20] as const).map(
    (accounts): Scenario => ({
      id: `guard-${library.split(' ')[0]?.toLowerCase()}-${accounts}`,
      title: `${library}, ${plural(accounts, 'account')}`,
      workload: `guarded${accounts}`,
      callers: 1,
      ours: { library },
      rivals: [{ name: 'unguarded', library, workload: `unguarded${accounts}` }],
      isolation: library,
    }),
  );

export const WIDTH_TABLES: Record<string, Scenario[]> = {
  Features: [
    feature('shared-own', 'Shared, a key for each call', { options: shared }, exclusive),
    feature('shared-one', 'Shared, all on one key', { options: shared, workload: 'oneKey' }, exclusive),
    feature('permit-own', 'A semaphore for each call', { options: { limit: 3 } }, exclusive),
    feature(
      'permit-one',
      'Weight 3 of one semaphore of 1,000',
      { options: { limit: 1000, weight: 3 }, workload: 'oneKey' },
      exclusive,
    ),
    feature('min-hold', '`minHoldMs`', { options: { minHoldMs: 100 } }, exclusive),
    feature('try', '`tryAcquireFenced`', { workload: 'trying' }, exclusive),
    feature('with', '`withFenced`', { workload: 'using' }, exclusive),
    feature('adopt', 'Acquire, `adopt` and release', { workload: 'adopting' }, exclusive),
    feature('inspect', '`inspect`', { workload: 'inspecting' }, exclusive),
    feature('ioredis', 'Your own ioredis clients', { clients: 'ioredis' }, urls),
    feature('node-redis', 'Your own node-redis clients', { clients: 'node-redis' }, urls),
    feature('cluster', 'One Cluster of three masters', { servers: 'cluster' }, plainNode, { nodes: 1 }),
    feature('claim-shared', 'Shared, with the claim', { options: shared, workload: 'claimed' }, claimed),
    feature(
      'claim-permit',
      'A permit, with the claim',
      { options: { limit: 3 }, workload: 'claimed' },
      claimed,
    ),
    feature('named', 'A named `fencedUpdate`', { workload: 'fencedNamedWrite' }, namedSql),
    feature('reentrant-on', '`withFenced`, `reentrant`', { reentrant: true, workload: 'using' }, using),
    feature('reentrant-used', 'One re-entry', { reentrant: true, workload: 'reentering' }, using),
    feature('join', 'A transaction with `join`', { workload: 'joinedTransaction' }, flat, TRANSACTIONS),
  ].flat(),

  '`guard` in each database library': LIBRARIES.flatMap(guards),
};
