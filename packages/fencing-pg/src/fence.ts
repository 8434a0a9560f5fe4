import type { KyselyPlugin } from 'kysely';
import pg from 'pg';
import { checkDuration, checkIdentifier, checkOptions, invalid } from './arguments.ts';
import { Claimer } from './claim/claimer.ts';
import type { ClaimOptions } from './claim/pending-claim.ts';
import type { OpenPool } from './connection/connection.ts';
import { isPool, openPool } from './connection/open-pool.ts';
import { traceClaim, traceWrite } from './diagnostics.ts';
import { explain } from './drivers/explain.ts';
import { FenceClosedError } from './errors.ts';
import { Lifetime } from './lifetime.ts';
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
import { parseToken, type TokenInput } from './token.ts';
import { guardTransaction, type OpenTransaction } from './write/guard.ts';
import type { Work } from './write/section.ts';
import type { TransactionOptions } from './write/transaction.ts';
import type { FencedResult, QueryBuilder, RowOf } from './write/update.ts';
import { createWriter } from './write/writer.ts';

const DEFAULT_GRACE_MS = 1000;

// biome-ignore lint/suspicious/noExplicitAny: only `any` lets Kysely name any table, and fits every typed fence
type AnyDatabase = any;

/** What `createFence` takes. Give it either `pool` or `connectionString`. */
export interface FenceOptions {
  /** Connections to the primary. The fence borrows them and never ends the pool. */
  pool?: pg.Pool;
  /** The primary's URL, for a fence with a pool of its own, which `close` ends. */
  connectionString?: string;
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
export interface Fence<DB = AnyDatabase> extends AsyncDisposable {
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
  /** The same, at a chosen isolation level, or as a savepoint of an enclosing one. */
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
  /** Stops its claims, lets its writes finish, and ends the connections that it opened. A given pool stays open. */
  close(): Promise<void>;
}

/** Creates a fence in Postgres. `DB` is your Kysely database type. It connects on first use. */
export function createFence<DB = AnyDatabase>(options: FenceOptions): Fence<DB> {
  if (isPool(options)) throw invalid('options', '{ pool }, not the pool itself', options);
  checkOptions('options', options, ['pool', 'connectionString', 'schema', 'plugins', 'graceMs']);
  return assembleFence(openPool(options), options);
}

/** A fence over any implementation of the connection interface. */
export function assembleFence<DB = AnyDatabase>(
  connections: OpenPool,
  options: Pick<FenceOptions, 'schema' | 'plugins' | 'graceMs'>,
): Fence<DB> {
  const { schema = DEFAULT_SCHEMA, plugins = [], graceMs = DEFAULT_GRACE_MS } = options;
  if (!Array.isArray(plugins) || !plugins.every((plugin) => typeof plugin?.transformQuery === 'function')) {
    throw invalid('plugins', 'an array of Kysely plugins', plugins);
  }
  const database = { pool: connections.pool, schema: pg.escapeIdentifier(checkIdentifier('schema', schema)) };
  const lifetime = new Lifetime();
  const claimer = new Claimer(database, checkDuration('graceMs', graceMs));
  const { fencedUpdate, fencedTransaction } = createWriter<DB>(database, [...plugins], lifetime);

  function close() {
    claimer.cancelAll(new FenceClosedError());
    return lifetime.close(() => connections.close());
  }

  return {
    async install(options = {}) {
      checkOptions('options', options, ['grantTo']);
      await lifetime.run(() => install(database, { ...options, schema }));
    },
    installedVersion: () => lifetime.run(() => installedVersion(database)),
    async claim(input, options = {}) {
      const token = parseToken(input);
      await traceClaim(token, () => lifetime.run(() => claimer.claim(token, options)));
    },
    fencedUpdate: fencedUpdate as Fence<DB>['fencedUpdate'],
    fencedTransaction,
    async guard(input, transaction) {
      const token = parseToken(input);
      await traceWrite(token, 'guard', () => {
        const guarding = guardTransaction(database.schema, token, transaction);
        return database.pool.superviseGuard?.(token, guarding) ?? guarding;
      });
    },
    explain,
    protect: (options) => lifetime.run(() => protect(database, options)),
    unprotect: (options) => lifetime.run(() => unprotect(database, options)),
    protectedTables: () => lifetime.run(() => protectedTables(database)),
    prune: (options) => lifetime.run(() => prune(database, options)),
    close,
    [Symbol.asyncDispose]: close,
  };
}
