import type { KyselyPlugin, Transaction } from 'kysely';
import type pg from 'pg';
import type { ConnectionPool } from '../connection/connection.ts';
import type { Request, Session } from '../connection/session.ts';
import { IN_FAILED_TRANSACTION, sqlstate } from '../connection/sqlstate.ts';
import { InvalidArgumentError, NotInTransactionError, RolledBackError } from '../errors.ts';
import { transactionOver } from './kysely.ts';
import { enclose, enclosingSections } from './nesting.ts';
import { parseStatement } from './statement.ts';
import { Turns } from './turns.ts';

/** Two ways into one guarded transaction. Both refuse to work once it has ended. */
export interface FencedTransaction<DB> {
  readonly db: Transaction<DB>;
  /** As pg's `query`, one statement at a time. */
  query<Row extends pg.QueryResultRow = pg.QueryResultRow>(
    this: void,
    sql: string | pg.QueryConfig,
    params?: readonly unknown[],
  ): Promise<pg.QueryResult<Row>>;
}

export type Work<DB, T> = (transaction: FencedTransaction<DB>) => T | Promise<T>;

/** What all the sections of one transaction share. */
export interface OpenSession {
  readonly session: Session;
  readonly pool: ConnectionPool;
  readonly owner: string;
  /** How many other fenced transactions on this pool it was begun inside. */
  readonly depth: number;
}

/**
 * The work of one `fencedTransaction` call: a whole transaction, or a savepoint that joined one. Its
 * queries and the sections that join it take turns, so that a savepoint's rollback undoes nobody else's.
 */
export class Section {
  readonly transaction: OpenSession;
  isOpen = true;
  readonly #parent: Section | undefined;
  readonly #turns: Turns;
  #child: Section | undefined;
  #lastError: unknown;

  constructor(transaction: OpenSession, parent?: Section) {
    this.transaction = transaction;
    this.#parent = parent;
    this.#turns = new Turns(transaction.session);
  }

  /** Runs the work, and rejects unless all that it began has ended. */
  async run<DB, T>(work: Work<DB, T>, plugins: KyselyPlugin[]): Promise<T> {
    const query: FencedTransaction<DB>['query'] = (sql, params) => this.#query(sql, params);
    const db = transactionOver<DB>(({ sql, parameters }) => query(sql, parameters), plugins);
    let outcome: T;
    try {
      outcome = await enclose(this, () => work({ db, query }));
      // Kysely takes some microtasks to hand a query over.
      await new Promise(process.nextTick);
      if (this.#turns.deadlock) throw this.#turns.deadlock;
      if (!this.#turns.haveEnded) {
        // Whatever was to follow that query would be missing from the commit.
        throw new RolledBackError(
          new Error('its work returned while a query was running. Await every query.'),
        );
      }
    } finally {
      this.isOpen = false;
      await this.#turns.end();
    }
    if ([outcome].flat().some(isUnexecuted)) {
      throw new InvalidArgumentError(
        'The work of fencedTransaction returned a query that never ran, so it was rolled back. Add execute().',
      );
    }
    return outcome;
  }

  /** Sends the request that makes the work's writes stand. It fails if the work swallowed an error. */
  async conclude(request: Request): Promise<void> {
    try {
      await this.transaction.session.send({ ...request, continues: true });
    } catch (error) {
      throw sqlstate(error) === IN_FAILED_TRANSACTION ? new RolledBackError(this.#lastError ?? error) : error;
    }
  }

  /** Gives `use` a section inside this one, and the connection to itself until it has settled. */
  nest<T>(use: (child: Section) => Promise<T>): Promise<T> {
    return this.#turns.take(async () => {
      this.#requireOpen();
      this.#child = new Section(this.transaction, this);
      return use(this.#child);
    });
  }

  async #query(sql: string | pg.QueryConfig, params?: readonly unknown[]): Promise<pg.QueryResult> {
    this.#requireOpen();
    // A joined section may use this one's `db`, and would wait for its own turn to end.
    const child = this.#child;
    if (child?.isOpen && enclosingSections().includes(child)) return child.#query(sql, params);

    const request = { statement: parseStatement(sql, params), continues: true };
    return this.#turns.take(async () => {
      try {
        return await this.transaction.session.send(request);
      } catch (error) {
        if (sqlstate(error) !== IN_FAILED_TRANSACTION) this.#lastError = error;
        throw error;
      }
    });
  }

  #requireOpen(): void {
    if (!this.isOpen) {
      throw new NotInTransactionError('This fencedTransaction has ended. Await its queries in it.');
    }
    if (this.#parent) this.#parent.#requireOpen();
  }
}

/** `fencedUpdate` takes its query in this form. A transaction would commit the rest without it. */
function isUnexecuted(value: unknown): boolean {
  return typeof Object(value).compile === 'function' && 'execute' in Object(value);
}
