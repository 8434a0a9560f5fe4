import type { Database } from '../connection/database.ts';
import { Session } from '../connection/session.ts';
import { INSUFFICIENT_PRIVILEGE, isMissing, sqlstate } from '../connection/sqlstate.ts';
import { NotInstalledError, UnsupportedDatabaseError } from '../errors.ts';
import { OTHER_ENGINES } from './engine.ts';
import { type InstallOptions, installSql, SCHEMA_VERSION } from './install-sql.ts';

export async function install(database: Database, options: InstallOptions): Promise<void> {
  const sql = installSql(options);
  await refuseOtherEngines(database);
  if ((await installedVersion(database)) === SCHEMA_VERSION && options.grantTo === undefined) return;
  try {
    await Session.use(database.pool, (session) => session.call(sql, [], false));
  } catch (error) {
    if (sqlstate(error) !== INSUFFICIENT_PRIVILEGE) throw error;
    throw new NotInstalledError(
      `This role may not install or upgrade the fence (${(error as Error).message}). As a role that may, ` +
        'run fence.install(), or the statement that installSql() and `fenced-redlock sql` give.',
      { cause: error },
    );
  }
}

/** The script checks this too, but some of these engines cannot even parse it. */
async function refuseOtherEngines({ pool }: Database): Promise<void> {
  const row = await Session.use(pool, (session) => session.ask<{ version: string }>('select version()'));
  if (row && OTHER_ENGINES.test(row.version)) {
    throw new UnsupportedDatabaseError(`The fence is safe only on PostgreSQL, and this is ${row.version}.`);
  }
}

async function storedVersion(session: Session, schema: string): Promise<number> {
  const row = await session.call<{ version: string }>(`select ${schema}.fence_version()::text as version`);
  return Number(row?.version);
}

/** Rejects with `NOT_INSTALLED` unless there is a fence that this role and this release can use. */
export async function requireInstalled(session: Session, schema: string): Promise<void> {
  const version = await storedVersion(session, schema);
  if (version < SCHEMA_VERSION) {
    throw new NotInstalledError(
      `The fence is at version ${version}, and this release needs version ${SCHEMA_VERSION}. ` +
        'Run fence.install(), or installSql() in a migration.',
    );
  }
}

export async function installedVersion({ pool, schema }: Database): Promise<number | null> {
  try {
    return await Session.use(pool, (session) => storedVersion(session, schema));
  } catch (error) {
    if (error instanceof NotInstalledError && isMissing(error.cause)) return null;
    throw error;
  }
}
