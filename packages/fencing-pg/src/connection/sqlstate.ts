import type pg from 'pg';
import {
  FenceBusyError,
  NotInstalledError,
  SchemaTooNewError,
  StaleTokenError,
  TooManyGuardsError,
  UnclaimedTokenError,
  UnguardedWriteError,
  UnsupportedDatabaseError,
} from '../errors.ts';

export const IN_FAILED_TRANSACTION = '25P02';
export const NO_ACTIVE_TRANSACTION = '25P01';
export const READ_ONLY = '25006';
export const SERIALIZATION_FAILURE = '40001';
export const INSUFFICIENT_PRIVILEGE = '42501';
export const TERMINATED = '57P01';
const UNDEFINED_SCHEMA_OR_FUNCTION = /^(3F000|42883)$/;
const TIMED_OUT = /^(55P03|57014)$/;
const SESSION_ENDED = /^(57P0.|25P0[34])$/;

export function sqlstate(error: unknown): string {
  return String((error as { code?: unknown } | null | undefined)?.code);
}

/** A lock or statement timeout: the same statement may well succeed next time. */
export function timedOut(error: unknown): boolean {
  return TIMED_OUT.test(sqlstate(error));
}

/** Only Postgres names the routine that raised an error. PgBouncer and the socket do not. */
export function isFromPostgres(error: unknown): error is pg.DatabaseError {
  return typeof (error as pg.DatabaseError | undefined)?.routine === 'string';
}

/** Whether Postgres or a pooler answered with it, as opposed to not being reached. */
export function isFromServer(error: unknown): boolean {
  return typeof (error as pg.DatabaseError | undefined)?.severity === 'string';
}

/** The severity may be translated, so the SQLSTATE is asked too. */
function endsSession(error: pg.DatabaseError): boolean {
  return error.severity === 'FATAL' || error.severity === 'PANIC' || SESSION_ENDED.test(sqlstate(error));
}

/** Whether Postgres itself refused a statement and kept the session. Any other error may have followed a commit. */
export function isStatementError(error: unknown): error is pg.DatabaseError {
  return isFromPostgres(error) && !endsSession(error);
}

const WITH_DETAIL = { ZF001: StaleTokenError, ZF002: UnclaimedTokenError, ZF003: FenceBusyError };

/** Gives the fence's own SQLSTATEs their classes, and leaves every other error as it is. */
export function translate(error: pg.DatabaseError): Error {
  switch (error.code) {
    case 'ZF001':
    case 'ZF002':
    case 'ZF003':
      try {
        return new WITH_DETAIL[error.code](JSON.parse(String(error.detail)));
      } catch {
        // A user's function has raised it anew, without the detail.
        return error;
      }
    case 'ZF004':
      return new UnguardedWriteError(`${error.message}. ${error.hint}`, { cause: error });
    case 'ZF005':
      return new SchemaTooNewError(`Upgrade @fenced-redlock/fencing-pg: ${error.message}.`, { cause: error });
    case 'ZF006':
      return new UnsupportedDatabaseError(`Unsupported database: ${error.message}.`, { cause: error });
    case 'ZF007':
      return new TooManyGuardsError(`Too many guards: ${error.message}. ${error.hint}`, { cause: error });
    default:
      return error;
  }
}

export function isMissing(error: unknown): boolean {
  return UNDEFINED_SCHEMA_OR_FUNCTION.test(sqlstate(error));
}

/** For calls to the fence's functions, where something missing or forbidden can only be the fence. */
export function translateCall(error: pg.DatabaseError): Error {
  if (isMissing(error)) {
    return new NotInstalledError(
      `The fence is not installed, or is older than this release (${error.message}). ` +
        'Run fence.install(), or installSql() in a migration.',
      { cause: error },
    );
  }
  if (error.code === INSUFFICIENT_PRIVILEGE) {
    return new NotInstalledError(
      `This role may not use the fence (${error.message}). Have its owner run installSql({ grantTo }).`,
      { cause: error },
    );
  }
  return translate(error);
}
