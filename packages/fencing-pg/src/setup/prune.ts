import { checkDuration, checkFlag, checkOptions } from '../arguments.ts';
import type { Database } from '../connection/database.ts';
import { Session } from '../connection/session.ts';
import { requireInstalled } from './install.ts';

/** No fence is this old, and Postgres's timestamps do not reach back without limit. */
const CENTURY_MS = 100 * 365 * 24 * 3600 * 1000;

/** Which fences `prune` deletes. */
export interface PruneOptions {
  /** Keep it well above the longest that a holder goes without writing: a pruned token is stale. */
  olderThanMs: number;
  /** Only counts what would be deleted. */
  dryRun?: boolean;
}

export async function prune(database: Database, options: PruneOptions): Promise<number> {
  checkOptions('options', options, ['olderThanMs', 'dryRun']);
  const { olderThanMs, dryRun = false } = options;
  const ageMs = Math.min(checkDuration('olderThanMs', olderThanMs), CENTURY_MS);
  const run = checkFlag('dryRun', dryRun) ? countIdle : deleteIdle;
  await Session.use(database.pool, (session) => requireInstalled(session, database.schema));
  return run(database, ageMs);
}

async function countIdle({ pool, schema }: Database, ageMs: number): Promise<number> {
  const sql = `select ${schema}.count_prunable($1::float8 * interval '1 ms')::text as count`;
  const row = await Session.use(pool, (session) => session.call<{ count: string }>(sql, [ageMs]));
  return Number(row?.count);
}

async function deleteIdle({ pool, schema }: Database, ageMs: number): Promise<number> {
  const sql = `select deleted::text, resume_after from ${schema}.prune($1::float8 * interval '1 ms', $2)`;
  let total = 0;
  for (let after: string | null | undefined = ''; typeof after === 'string';) {
    const values: unknown[] = [ageMs, after];
    const page = await Session.use(pool, (session) =>
      session.call<{ deleted: string; resume_after: string | null }>(sql, values),
    );
    total += Number(page?.deleted);
    after = page?.resume_after;
  }
  return total;
}
