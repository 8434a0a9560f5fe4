import type { KyselyPlugin } from 'kysely';
import pg from 'pg';
import { checkDuration, checkIdentifier, checkOptions, invalid } from './arguments.ts';
import { Claimer } from './claim/claimer.ts';
import type { ClaimOptions } from './claim/pending-claim.ts';
import { crashProofPool } from './connection/crash-proof.ts';
import { explain } from './drivers/explain.ts';
import { install, installedVersion } from './setup/install.ts';
import { DEFAULT_SCHEMA, type InstallOptions } from './setup/install-sql.ts';
import {
  type ProtectedTable,
  type ProtectOptions,
  protect,
  protectedTables,
  unprotect,
} from './setup/protect.ts';
import { type PruneOptions, prune } from './setup/prune.ts';
import { type FencingToken, parseToken, type TokenInput } from './token.ts';
import { guardTransaction, type OpenTransaction } from './write/guard.ts';
import { guardSteps } from './write/guarded-start.ts';
import { enclose, refuseNested } from './write/nesting.ts';
import { runTransaction, type TransactionOptions, type Work } from './write/transaction.ts';
import {
  type FencedResult,
  type QueryBuilder,
  type RowOf,
  updateWithKysely,
  updateWithSql,
} from './write/update.ts';

const DEFAULT_GRACE_MS = 1000;

// biome-ignore lint/suspicious/noExplicitAny: only `any` lets Kysely name any table, and fits every typed fence
type AnyDatabase = any;

/** What `createFence` takes. */
export interface FenceOptions {
  /** Connections to the primary. The fence borrows them and never ends the pool. */
  pool: pg.Pool;
  /** Where the fence's tables and functions live. Default: `fencing`. */
  schema?: string;
  /** The Kysely plugins of the `db` that the fence hands out. */
  plugins?: readonly KyselyPlugin[];
  /**
   * How long a claim waits for an older holder's open transaction before it ends that backend, and
   * at most half of the claim's time. Default: 1 s. `Infinity` never ends one.
   */
  graceMs?: number;
}

/** Refuses writes under stale tokens. Its methods can be destructured. */
export interface Fence<DB = AnyDatabase> {
  /** Creates or upgrades the fence. Safe to race, and needs no DDL rights once it is up to date. */
  install(options?: Pick<InstallOptions, 'grantTo'>): Promise<void>;
  /** The stored schema's version, to compare with `SCHEMA_VERSION`, or `null` if there is none. */
  installedVersion(): Promise<number | null>;
  /** Makes the token current. A locker does this for the fences it was given. */
  claim(token: TokenInput, options?: ClaimOptions): Promise<void>;
  /** Runs one Kysely query if the token is current, in one round trip. */
  fencedUpdate<Output>(
    token: TokenInput,
    build: QueryBuilder<DB, Output>,
  ): Promise<FencedResult<RowOf<Output>>>;
  /** Runs one SQL statement if the token is current, in one round trip. */
  fencedUpdate<Row = pg.QueryResultRow>(
    token: TokenInput,
    sql: string | pg.QueryConfig,
    params?: readonly unknown[],
  ): Promise<FencedResult<Row>>;
  /** Runs `work` in a transaction during which the token stays current. A throw rolls it back. */
  fencedTransaction<T>(token: TokenInput, work: Work<DB, T>): Promise<T>;
  /** The same, at a chosen isolation level. */
  fencedTransaction<T>(token: TokenInput, options: TransactionOptions, work: Work<DB, T>): Promise<T>;
  /** Keeps the token current until your own transaction ends. Call it first, outside any savepoint. */
  guard(token: TokenInput, transaction: OpenTransaction): Promise<void>;
  /** The fence's error for one that your database library threw from a guarded transaction, or else the same error. */
  explain(error: unknown): unknown;
  /** Makes a table refuse every write that is not guarded for its row's key, from any client. */
  protect(options: ProtectOptions): Promise<void>;
  /** Undoes `protect`. */
  unprotect(options: Pick<ProtectOptions, 'table'>): Promise<void>;
  /** The tables that this fence protects. */
  protectedTables(): Promise<ProtectedTable[]>;
  /** Deletes idle fences without reopening their keys to old tokens. Resolves to how many. */
  prune(options: PruneOptions): Promise<number>;
}

/** Creates a fence on a pg pool. `DB` is your Kysely database type. It connects on first use. */
export function createFence<DB = AnyDatabase>(options: FenceOptions): Fence<DB> {
  if (isPool(options)) throw invalid('options', '{ pool }, not the pool itself', options);
  checkOptions('options', options, ['pool', 'schema', 'plugins', 'graceMs']);
  const { pool, schema = DEFAULT_SCHEMA, plugins: given = [], graceMs = DEFAULT_GRACE_MS } = options;
  if (!isPool(pool)) throw invalid('pool', 'a pg.Pool', pool);
  if (!Array.isArray(given) || !given.every((plugin) => typeof plugin?.transformQuery === 'function')) {
    throw invalid('plugins', 'an array of Kysely plugins', given);
  }
  const plugins: KyselyPlugin[] = [...given];
  const database = { pool, schema: pg.escapeIdentifier(checkIdentifier('schema', schema)) };
  const claimer = new Claimer(database, checkDuration('graceMs', graceMs));
  const guardStep = guardSteps(database.schema);
  crashProofPool(pool);

  function writingToken(input: TokenInput): FencingToken {
    const token = parseToken(input);
    refuseNested(pool, token);
    return token;
  }

  async function fencedUpdate(
    token: TokenInput,
    query: QueryBuilder<DB, unknown> | string | pg.QueryConfig,
    params?: readonly unknown[],
  ) {
    const guard = guardStep(writingToken(token));
    return typeof query === 'function'
      ? updateWithKysely(pool, guard, query, plugins)
      : updateWithSql(pool, guard, query, params);
  }

  async function fencedTransaction<T>(
    input: TokenInput,
    second: TransactionOptions | Work<DB, T>,
    third?: Work<DB, T>,
  ) {
    if (typeof second === 'function' && third !== undefined)
      throw invalid('options', 'given before work', third);
    const [options, work] = typeof second === 'function' ? [{}, second] : [second ?? {}, third];
    if (typeof work !== 'function') throw invalid('work', 'a function', work);
    const token = writingToken(input);
    const enclosed: Work<DB, T> = (transaction) => enclose(pool, token, () => work(transaction));
    return runTransaction(pool, guardStep(token), options, enclosed, plugins);
  }

  return {
    async install(options = {}) {
      checkOptions('options', options, ['grantTo']);
      await install(database, { ...options, schema });
    },
    installedVersion: () => installedVersion(database),
    claim: async (token, options = {}) => claimer.claim(parseToken(token), options),
    fencedUpdate: fencedUpdate as Fence<DB>['fencedUpdate'],
    fencedTransaction,
    guard: async (token, transaction) => guardTransaction(database.schema, parseToken(token), transaction),
    explain,
    protect: (options) => protect(database, options),
    unprotect: (options) => unprotect(database, options),
    protectedTables: () => protectedTables(database),
    prune: (options) => prune(database, options),
  };
}

/** By shape, since the pool may come from another copy of pg. A pg.Client has no `totalCount`. */
function isPool(value: unknown): boolean {
  const pool = value as pg.Pool | undefined;
  return typeof pool?.connect === 'function' && typeof pool.totalCount === 'number';
}
