// Started by job.ts. Writing needs the token's JSON and Postgres, and no Redis.
import { createFence } from 'fenced-redlock/fencing-pg';
import pg from 'pg';

const [region, token] = process.argv.slice(2);
if (!region || !token || !process.env.DATABASE_URL) throw new Error('This is started by job.ts');

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, allowExitOnIdle: true });
await createFence({ pool }).fencedUpdate(
  token,
  'insert into report values ($1, $2) on conflict (region) do update set token = excluded.token',
  [region, JSON.parse(token).value],
);
