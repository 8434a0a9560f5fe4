import { CompiledQuery, type DatabaseConnection, type QueryExecutor } from 'kysely';
import { noteGuardInOwnTransaction } from '../connection/awaited-guard.ts';
import { InvalidArgumentError } from '../errors.ts';
import { type Driver, hasMethods, notInTransaction, untestedDriver } from './driver.ts';
import { guardHiddenClient } from './hidden-pg-client.ts';

/** A Kysely `Transaction`, controlled or not. */
export interface KyselyTransaction {
  readonly isTransaction: boolean;
  executeQuery(query: CompiledQuery): Promise<unknown>;
}

interface Internals extends KyselyTransaction {
  getExecutor(): QueryExecutor;
}

export const kyselyDriver: Driver<Internals> = {
  recognises: (value) => hasMethods(value, 'executeQuery', 'getExecutor', 'selectFrom'),
  async guard(transaction, guard) {
    if (!transaction.isTransaction) throw notInTransaction("the transaction's `trx`, not `db`");
    const send = (sql: string) => transaction.executeQuery(CompiledQuery.raw(sql));
    const connection = await transaction.getExecutor().provideConnection(async (connection) => connection);
    if (isFences(connection)) noteGuardInOwnTransaction(guard.token);

    // These two take one statement at a time, and know for themselves whether the transaction is open.
    if (isFences(connection) || connection.constructor.name === 'PGliteConnection') {
      await send(guard.sql);
      return;
    }
    // Kysely 0.28 never releases the client of a controlled transaction whose COMMIT or ROLLBACK has failed.
    if (await guardHiddenClient(guard, send, { discardsDeadClient: true })) return;
    if (connection.constructor.name === 'PostgresConnection') {
      throw new InvalidArgumentError(
        "guard cannot reach the client of this Kysely, so an eviction would crash the process. Its pool is Neon's, " +
          'or from another look-alike or bundled copy of pg. Give createFence a pool from the same library.',
      );
    }
    // kysely-postgres-js does not show which postgres.js it is on, and version 3 is not safe.
    throw untestedDriver(`this Kysely dialect (${connection.constructor.name})`, "Kysely's PostgresDialect");
  },
};

/** Whether this is the `db` of a fencedTransaction. */
function isFences(connection: DatabaseConnection): boolean {
  return 'isFenced' in connection;
}
