import { readFileSync } from 'node:fs';
import pg from 'pg';
import type { PostgresServer } from '../../../test/servers/index.ts';
import { connect } from '../../../test/support/bank.ts';

const DUMP = readFileSync(new URL('fixtures/release-0.1.sql', import.meta.url), 'utf8');

/** Creates the roles that the dump names: `keeper` owns the fence, and `app` was given `grantTo`. */
export async function createDumpRoles(server: PostgresServer) {
  await runAlone(
    server.url,
    "create role keeper login password 'secret'; create role app login password 'secret'",
  );
}

async function runAlone(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  await client.query(sql).finally(() => client.end());
}

/**
 * A database as release 0.1 left it. The floor is 50, `account:1` is at token 100, and one token of
 * 200 has `account:2` and `account:3`. `accounts` and `slots` are protected.
 */
export async function restoreDump(server: PostgresServer) {
  const url = await server.createDatabase();
  // Past any PgBouncer, which would hand the dump's session settings to others.
  await runAlone(Object.assign(new URL(url), { port: server.port }).href, DUMP);
  const as = (username: string) => Object.assign(new URL(url), { username, password: 'secret' }).href;
  return { url, as, admin: connect(url) };
}

/** The statements that release 0.1 sends, word for word. */
export function oldCalls(client: pg.Pool | pg.Client) {
  const CLAIM = `"fencing".claim($1, $2, $3, least($4, clock_timestamp() + $5::float8 * interval '1 ms'))`;
  const contest = (evict: string, { keys, value, owner }, waitMs: number) =>
    client.query(`select ${evict}${CLAIM}`, [keys, value, owner, 'infinity', waitMs]);
  return {
    guard: ({ keys, value, owner }) =>
      keys.length > 1
        ? client.query('select "fencing".guard($1, $2, $3)', [keys, value, owner])
        : client.query('call "fencing".fence_guard_key($1, $2, $3, $4)', [keys[0], value, owner, 't']),
    async tryClaim({ keys, value, owner }) {
      const { rows } = await client.query(
        'select "fencing".fence_try_claims($1, $2, $3, $4, $5) as refusals',
        [keys.map(() => 0), keys, keys.map(() => value), keys.map(() => owner), 30_000],
      );
      return JSON.parse(rows[0].refusals ?? '[]');
    },
    waitAndClaim: (token, waitMs = 30_000) => contest('', token, waitMs),
    evictAndClaim: (token) => contest('"fencing".evict($1, $2, $3, $4), ', token, 30_000),
  };
}
