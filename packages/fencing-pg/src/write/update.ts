import {
  type Compilable,
  type CompiledQuery,
  type DeleteResult,
  type InsertResult,
  type Kysely,
  type KyselyPlugin,
  type MergeResult,
  PostgresQueryCompiler,
  type QueryCompiler,
  type RawBuilder,
  type UpdateResult,
} from 'kysely';
import type pg from 'pg';
import { invalid } from '../arguments.ts';
import { BEGIN, COMMIT, Session } from '../connection/session.ts';
import { InvalidArgumentError } from '../errors.ts';
import { type GuardedWrite, startGuarded } from './guarded-start.ts';
import { kyselyOver } from './kysely.ts';
import { isPlain, parseStatement } from './statement.ts';

/** What a guarded statement returned, and how many rows it touched. */
export interface FencedResult<Row> {
  rows: Row[];
  rowCount: number;
}

/** Builds one Kysely query, or one `sql` template, without executing it. */
export type QueryBuilder<DB, Output> = (db: Kysely<DB>) => Compilable<Output> | RawBuilder<Output>;

/** A Kysely write without `returning` has no rows. */
export type RowOf<Output> = Output extends InsertResult | UpdateResult | DeleteResult | MergeResult
  ? never
  : Output;

export async function updateWithSql(
  write: GuardedWrite,
  sql: string | pg.QueryConfig,
  params?: readonly unknown[],
): Promise<FencedResult<unknown>> {
  const { rows, rowCount } = await send(write, parseStatement(sql, params));
  return { rows, rowCount: rowCount ?? 0 };
}

/** Compiles the query and sends it, so that it is guarded whichever Kysely it was built from. */
export async function updateWithKysely<DB>(
  write: GuardedWrite,
  build: QueryBuilder<DB, unknown>,
  plugins: KyselyPlugin[],
): Promise<FencedResult<unknown>> {
  let result: pg.QueryResult | undefined;
  let compiledHere: CompiledQuery | undefined;
  const compiler: QueryCompiler = {
    compileQuery(node, id) {
      compiledHere = new PostgresQueryCompiler().compileQuery(node, id);
      return compiledHere;
    },
  };
  const db = kyselyOver<DB>(async () => result ?? Promise.reject(executedByHand()), plugins, compiler);

  const query = build(db);
  if (query instanceof Promise) {
    query.catch(() => {});
    throw executedByHand();
  }
  if (typeof query?.compile !== 'function') throw invalid('The result of the callback', 'a query', query);
  const compiled = query.compile(db);
  const answer = await send(write, parseStatement(compiled.sql, compiled.parameters));
  const rowCount = answer.rowCount ?? 0;
  if (answer.rows.length === 0) return { rows: [], rowCount };

  // Only executing a query runs its result plugins, so `db` now replays the answer. A query from
  // another Kysely would really run again, unguarded, and gets the fence's plugins instead.
  result = answer;
  if ('isRawBuilder' in query) return { rows: (await query.execute(db)).rows, rowCount };
  if (compiled === compiledHere && 'execute' in query) {
    return { rows: await (query.execute as () => Promise<unknown[]>)(), rowCount };
  }
  return { rows: (await db.executeQuery(compiled)).rows, rowCount };
}

/**
 * Everything up to the Sync is one transaction already. Only a statement that could commit by
 * itself, and carry on unguarded, needs the BEGIN that forbids it to.
 */
function send({ pool, depth, token, guard }: GuardedWrite, statement: pg.QueryConfig) {
  const request = isPlain(statement.text)
    ? { before: [guard], statement, commits: true }
    : { before: [BEGIN, guard], statement, after: [COMMIT], begins: true, commits: true };
  return Session.use(pool, (session) => startGuarded(session, token, request), depth);
}

function executedByHand(): InvalidArgumentError {
  return new InvalidArgumentError(
    'The callback of fencedUpdate must return its query, without async or execute(). ' +
      'A query that it executed on another Kysely has run unguarded. For several statements, use fencedTransaction.',
  );
}
