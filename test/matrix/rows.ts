export interface Row {
  /** Vitest filters: the files whose paths contain one of these. */
  files: string[];
  env: Record<string, string>;
  /** More arguments for vitest. */
  args?: string[];
}

const under = (folder: string, names: string[]) => names.map((name) => `${folder}/${name}.test.ts`);

// The tests whose outcome a version can change. The rest of the suite says the same on every version.
const REDIS = [
  ...under('packages/lock/test', [
    'acquire',
    'tokens',
    'operating',
    'recovery',
    'connections',
    'waiting-faults',
  ]),
  ...under('packages/lock/test/behaviour', ['sharing', 'election']),
  ...under('test/deployments', ['standalone', 'acl', 'redlock', 'hosted']),
  'test/matrix/',
];
const POSTGRES = ['packages/fencing-pg/', ...under('test/scenarios', ['lock-and-fence', 'shared-locks'])];
const CLIENTS = [
  ...under('packages/cli/test', ['doctor', 'run']),
  ...under('test/deployments', ['client-options', 'silent-connections']),
];
const EVERYTHING = [...REDIS, ...POSTGRES, ...CLIENTS];

// The first three race a lease against real time, so they need the cores to themselves. The last uses them up.
const ALONE = [
  'packages/lock/test/crowds.matrix.test.ts',
  'test/scenarios/burst.matrix.test.ts',
  'packages/cli/test/lease-end.matrix.test.ts',
  'test/schedules/long-run.matrix.test.ts',
];

/** Each row changes several things at once, to keep the passes few. */
export const ROWS: Record<string, Row> = {
  oldest: {
    files: EVERYTHING,
    env: { TEST_REDIS_VERSION: '6.2', TEST_POSTGRES_VERSION: '14', TEST_OLDEST_CLIENTS: '1' },
  },
  pgbouncer: { files: [...REDIS, ...POSTGRES], env: { TEST_REDIS_VERSION: '7', TEST_PGBOUNCER: '1' } },
  // Redis 8 needs no row, as it is what the default suite fetches.
  valkey: { files: EVERYTHING, env: { TEST_REDIS_VERSION: 'valkey', TEST_POSTGRES_VERSION: '18' } },
  setups: {
    files: ['.matrix.test.ts'],
    env: { TEST_MATRIX_FILES: '1' },
    args: ALONE.map((file) => `--exclude=${file}`),
  },
  alone: { files: ALONE, env: { TEST_MATRIX_FILES: '1' }, args: ['--no-file-parallelism'] },
};
