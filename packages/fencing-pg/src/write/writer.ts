import type { KyselyPlugin } from 'kysely';
import type pg from 'pg';
import { invalid } from '../arguments.ts';
import type { ConnectionPool } from '../connection/connection.ts';
import type { Database } from '../connection/database.ts';
import { traceWrite } from '../diagnostics.ts';
import { InvalidArgumentError } from '../errors.ts';
import type { Lifetime } from '../lifetime.ts';
import { type FencingToken, parseToken, type TokenInput } from '../token.ts';
import { type GuardedWrite, guardCalls } from './guarded-start.ts';
import { enclosingSections } from './nesting.ts';
import type { Section, Work } from './section.ts';
import {
  joinTransaction,
  parseTransactionOptions,
  runTransaction,
  type TransactionOptions,
} from './transaction.ts';
import { type QueryBuilder, updateWithKysely, updateWithSql } from './update.ts';

/** A fence's `fencedUpdate` and `fencedTransaction`. */
export function createWriter<DB>({ pool, schema }: Database, plugins: KyselyPlugin[], lifetime: Lifetime) {
  const guardFor = guardCalls(schema);

  async function fencedUpdate(
    input: TokenInput,
    query: QueryBuilder<DB, unknown> | string | pg.QueryConfig,
    params?: readonly unknown[],
  ) {
    const token = parseToken(input);
    const { depth, ownSection } = placeOfCall(pool, token);
    if (ownSection) throw wouldNotBePartOfIt();
    const write: GuardedWrite = { pool, depth, token, guard: guardFor(token) };
    const update = () =>
      typeof query === 'function'
        ? updateWithKysely(write, query, plugins)
        : updateWithSql(write, query, params);
    return traceWrite(token, 'fencedUpdate', () => lifetime.run(update));
  }

  async function fencedTransaction<T>(
    input: TokenInput,
    second: TransactionOptions | Work<DB, T>,
    third?: Work<DB, T>,
  ) {
    if (typeof second === 'function' && third !== undefined)
      throw invalid('options', 'given before work', third);
    const [given, work] = typeof second === 'function' ? [{}, second] : [second ?? {}, third];
    if (typeof work !== 'function') throw invalid('work', 'a function', work);
    const options = parseTransactionOptions(given);
    const token = parseToken(input);
    const { depth, ownSection } = placeOfCall(pool, token);
    if (ownSection && !options.join) throw wouldNotBePartOfIt();
    const write: GuardedWrite = { pool, depth, token, guard: guardFor(token) };
    return traceWrite(token, 'fencedTransaction', () =>
      ownSection
        ? joinTransaction(ownSection, write, options, work, plugins)
        : lifetime.run(() => runTransaction(write, options, work, plugins)),
    );
  }

  return { fencedUpdate, fencedTransaction };
}

/** How deep the caller is in this pool's transactions, and the innermost section under the same token. */
function placeOfCall(pool: ConnectionPool, { owner }: FencingToken) {
  let depth = 0;
  let ownSection: Section | undefined;
  for (const section of enclosingSections()) {
    if (section.transaction.pool !== pool) continue;
    depth = Math.max(depth, section.transaction.depth + 1);
    if (section.transaction.owner === owner) ownSection = section;
  }
  return { depth, ownSection };
}

/** On a second connection, a write would outlive the transaction's rollback, or wait for its rows for ever. */
function wouldNotBePartOfIt(): InvalidArgumentError {
  return new InvalidArgumentError(
    'This call is inside a fencedTransaction under the same token, but would not be part of it. Use that ' +
      "transaction's db or query, join it with fencedTransaction(token, { join: true }, work), or make the call after it.",
  );
}
