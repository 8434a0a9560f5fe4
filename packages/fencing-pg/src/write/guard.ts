import { EventEmitter } from 'node:events';
import { CompiledQuery } from 'kysely';
import { invalid } from '../arguments.ts';
import { guardSql } from '../calls.ts';
import { crashProof } from '../connection/crash-proof.ts';
import { isFromPostgres, NO_ACTIVE_TRANSACTION, translateCall } from '../connection/sqlstate.ts';
import { FenceError, NotInTransactionError } from '../errors.ts';
import type { FencingToken } from '../token.ts';

/** An open transaction: a pg client after BEGIN, a Kysely `Transaction`, or a Drizzle transaction. */
export type OpenTransaction =
  | { query(sql: string): Promise<unknown> }
  | { executeQuery(query: CompiledQuery): Promise<unknown> }
  | { execute(sql: string): PromiseLike<unknown> };

/** SAVEPOINT fails outside a transaction block, where a guard would be gone before the write. */
export const REQUIRE_TRANSACTION = 'savepoint fence_guard; release savepoint fence_guard;';

export async function guardTransaction(
  schema: string,
  token: FencingToken,
  transaction: OpenTransaction,
): Promise<void> {
  // Quoted values, not parameters: only so can three statements share a round trip on every driver.
  const guard = guardSql(schema, token);
  try {
    await run(transaction, `${REQUIRE_TRANSACTION} ${guard}`);
  } catch (thrown) {
    // Drizzle wraps the driver's error.
    const error = [thrown, (thrown as Error | undefined)?.cause].find(isFromPostgres);
    if (!error || thrown instanceof FenceError) throw thrown;
    if (error.code === NO_ACTIVE_TRANSACTION) {
      throw new NotInTransactionError(
        'guard needs an open transaction: pass the client that ran BEGIN, or the argument of your ' +
          'transaction callback. For a single statement, use fencedUpdate.',
      );
    }
    throw translateCall(error);
  }
}

function run(transaction: OpenTransaction, sql: string): PromiseLike<unknown> {
  if (typeof transaction === 'object' && transaction !== null) {
    // A successor may end this backend, and the client may be from a pool the fence has not seen.
    const client = (transaction as { session?: { client?: unknown } }).session?.client ?? transaction;
    if (client instanceof EventEmitter) crashProof(client);

    if ('executeQuery' in transaction) return transaction.executeQuery(CompiledQuery.raw(sql));
    if ('execute' in transaction) return transaction.execute(sql);
    if (typeof transaction.query === 'function') return transaction.query(sql);
  }
  throw invalid('transaction', 'a pg client, or a Kysely or Drizzle transaction', transaction);
}
