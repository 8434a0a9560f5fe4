import { isStatementError, sqlstate, TERMINATED } from '../connection/sqlstate.ts';
import { type FenceError, InvalidArgumentError, OutcomeUnknownError, RolledBackError } from '../errors.ts';
import { unplacedEvictionReason } from '../own-evictions.ts';
import { type Driver, hasMethods, insideTransaction, notInTransaction } from './driver.ts';
import { MAY_COMMIT } from './pg-watch.ts';

/** The `sql` that postgres.js's `begin` gives you, or a reserved connection that has run BEGIN. */
export interface PostgresJsTransaction {
  unsafe(sql: string): PromiseLike<unknown>;
}

export const postgresJsDriver: Driver<PostgresJsTransaction> = {
  recognises: (value) => typeof value === 'function' && hasMethods(value, 'unsafe', 'typed', 'notify'),
  async guard(sql, guard) {
    if (hasMethods(sql, 'reserve'))
      throw notInTransaction('the `tx` of your transaction callback, not the pool');
    if (!isVersion4(sql)) {
      throw new InvalidArgumentError(
        'guard refuses postgres.js 3: once a connection has ended, it sends the rest of the transaction ' +
          'on a new one, where a stale write would commit. Upgrade to postgres.js 4 (npm install postgres@4), ' +
          'or use pg.',
      );
    }
    await sql.unsafe(insideTransaction(guard));
  },
};

/** postgres.js does not give its version. In 4, a transaction gained `rollback`, and a reserved connection `using`. */
function isVersion4(sql: object): boolean {
  return hasMethods(sql, 'rollback') || Symbol.asyncDispose in sql;
}

/** postgres.js reports the backend's last words itself, so its errors are read as they are. */
export function explainPostgresJs(error: Error & { query?: unknown }): FenceError | undefined {
  // It wraps them in this error if it cannot tell whether the transaction committed.
  if (sqlstate(error) === 'CONNECTION_CLOSED' && sqlstate(error.cause) === TERMINATED) {
    return new OutcomeUnknownError(error);
  }
  if (error.name !== 'PostgresError' || isStatementError(error)) return undefined;
  if (MAY_COMMIT.test(String(error.query))) return new OutcomeUnknownError(error);
  if (sqlstate(error) !== TERMINATED) return undefined;
  return new RolledBackError(new Error(unplacedEvictionReason(), { cause: error }));
}
