// A row that silently ran on the default versions would pass and prove nothing.
import pg from 'pg';
import { expect, test } from 'vitest';
import { startPostgres, startRedis, startScript } from '../servers/index.ts';
import { usesOldestClients } from './client-versions.ts';

const { TEST_REDIS_VERSION, TEST_POSTGRES_VERSION, TEST_PGBOUNCER } = process.env;

test.runIf(TEST_REDIS_VERSION)('Redis is the chosen version', async () => {
  await using redis = await startRedis();
  const expected =
    TEST_REDIS_VERSION === 'valkey' ? 'valkey_version:' : `redis_version:${TEST_REDIS_VERSION}.`;
  expect(await redis.call('INFO', 'server')).toContain(expected);
});

test.runIf(TEST_POSTGRES_VERSION || TEST_PGBOUNCER)(
  'Postgres is the chosen version, pooled if asked',
  async () => {
    await using postgres = await startPostgres();
    const client = new pg.Client(await postgres.createDatabase());
    await client.connect();
    const { rows } = await client.query('select version(), pg_backend_pid() as pid');
    await client.end();
    expect(rows[0].version).toContain(`PostgreSQL ${TEST_POSTGRES_VERSION ?? ''}`);
    // PgBouncer greets a client with a process id of its own invention.
    expect(rows[0].pid !== client.processID).toBe(TEST_PGBOUNCER === '1');
  },
);

test('the packages run on the oldest clients exactly when asked, in child processes too', async () => {
  await using redis = await startRedis();
  await using postgres = await startPostgres();
  const urls = { redis: redis.url, database: await postgres.createDatabase() };
  const oldest = Boolean(process.env.TEST_OLDEST_CLIENTS);
  const expected = { ioredis: oldest, kysely: oldest, pg: oldest };

  expect(await usesOldestClients(urls)).toEqual(expected);
  await using child = startScript(new URL('client-versions.ts', import.meta.url), urls);
  expect(await child.receive()).toEqual(expected);
});
