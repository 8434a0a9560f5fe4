import {
  type CompiledQuery,
  type DatabaseConnection,
  DefaultConnectionProvider,
  DefaultQueryExecutor,
  type Dialect,
  type Driver,
  DummyDriver,
  Kysely,
  type KyselyPlugin,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryCompiler,
  type QueryResult,
  Transaction,
} from 'kysely';
import type pg from 'pg';
import { InvalidArgumentError } from '../errors.ts';

type Send = (query: CompiledQuery) => Promise<pg.QueryResult>;

const WRITES = new Set(['INSERT', 'UPDATE', 'DELETE', 'MERGE']);
const adapter = new PostgresAdapter();

/** Owns no connection, and begins and commits nothing: the fence does that. */
class SendingDriver extends DummyDriver implements DatabaseConnection {
  /** Tells `guard` that this transaction is the fence's own. */
  readonly isFenced = true;
  readonly #send: Send;

  constructor(send: Send) {
    super();
    this.#send = send;
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    return this;
  }

  /** Kysely 0.28 lets a transaction start another, whose rollback would silently undo nothing. */
  override async beginTransaction(): Promise<void> {
    throw new InvalidArgumentError('The fence begins the transaction itself. Use a savepoint, as raw SQL.');
  }

  async executeQuery<Row>(query: CompiledQuery): Promise<QueryResult<Row>> {
    const { command, rowCount, rows } = await this.#send(query);
    return { rows, numAffectedRows: WRITES.has(command) ? BigInt(rowCount ?? 0) : undefined };
  }

  streamQuery(): never {
    throw new InvalidArgumentError(
      'The fence cannot stream. Open your own transaction and call guard in it.',
    );
  }
}

function dialectOver(driver: Driver, compiler: QueryCompiler): Dialect {
  return {
    createAdapter: () => adapter,
    createDriver: () => driver,
    createIntrospector: (db) => new PostgresIntrospector(db),
    createQueryCompiler: () => compiler,
  };
}

/** A Kysely whose every query goes to `send`. */
export function kyselyOver<DB>(send: Send, plugins: KyselyPlugin[], compiler: QueryCompiler): Kysely<DB> {
  return new Kysely<DB>({ plugins, dialect: dialectOver(new SendingDriver(send), compiler) });
}

/**
 * The same, as a `Transaction`. One from `db.transaction()` would queue its queries, and those sent
 * past it through `query` would overtake them.
 */
export function transactionOver<DB>(send: Send, plugins: KyselyPlugin[]): Transaction<DB> {
  const driver = new SendingDriver(send);
  const compiler = new PostgresQueryCompiler();
  const dialect = dialectOver(driver, compiler);
  const executor = new DefaultQueryExecutor(
    compiler,
    adapter,
    new DefaultConnectionProvider(driver),
    plugins,
  );
  return new Transaction<DB>({ config: { dialect, plugins }, dialect, driver, executor });
}
