import type pg from 'pg';
import { FenceError, FenceUnavailableError, OutcomeUnknownError, RolledBackError } from '../errors.ts';
import { evictionReason } from '../own-evictions.ts';
import type { FencingToken } from '../token.ts';
import type { Borrower, Connection, ConnectionPool, Exchange, Failure } from './connection.ts';
import {
  isFromPostgres,
  isStatementError,
  READ_ONLY,
  sqlstate,
  TERMINATED,
  translate,
  translateCall,
} from './sqlstate.ts';

export const BEGIN = { text: 'begin' };
export const COMMIT = { text: 'commit' };
const AROUND_CALL = {
  before: [{ text: 'begin isolation level read committed' }],
  after: [COMMIT],
  begins: true,
  commits: true,
};
/** It always fails, and its text says why in Postgres's log. */
const FAIL = {
  text: "select 'fenced-redlock could not send a statement of this transaction'::pg_catalog.int4",
};
/** The application's type parsers must not reach the fence's own results. */
export const AS_TEXT = { getTypeParser: () => String } as pg.CustomTypesConfig;

export interface Request extends Exchange {
  /** It ends in a commit, so losing the connection can leave the outcome unknown. */
  readonly commits?: boolean;
  /** The statement is a call to the fence, not the user's SQL. */
  readonly own?: boolean;
}

/** One connection, checked out. It decides what each failure means for the transaction. */
export class Session {
  /** Whether the last failure came before the statement had begun to run. */
  failedEarly = false;
  /** The token that guards the transaction, by which an eviction is explained. */
  guardedBy: FencingToken | undefined;
  sentCount = 0;
  isAwaitingReply = false;
  readonly #connection: Connection;
  #inTransaction = false;
  #unusable: Error | undefined;
  /** It may lead to a demoted primary, and a new connection to the promoted one. */
  #readOnly = false;

  private constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Runs `work` on a connection, then rolls back whatever it left open and returns the connection. */
  static async use<T>(
    pool: ConnectionPool,
    work: (session: Session) => Promise<T>,
    borrower: Borrower = 0,
  ): Promise<T> {
    let session: Session;
    try {
      session = new Session(await pool.checkOut(borrower));
    } catch (error) {
      throw error instanceof FenceError ? error : new FenceUnavailableError(error);
    }
    try {
      return await work(session);
    } finally {
      if (session.#inTransaction) await session.rollback();
      session.#connection.release(session.#lost !== undefined || session.#readOnly);
    }
  }

  get queryTimeoutMs(): number {
    return this.#connection.queryTimeoutMs;
  }

  get #lost(): Error | undefined {
    return this.#unusable ?? this.#connection.lost;
  }

  async send(request: Request): Promise<pg.QueryResult> {
    if (this.#lost) throw this.#rolledBack(this.#lost);
    if (request.begins) this.#inTransaction = true;
    this.sentCount++;
    this.isAwaitingReply = true;
    const outcome = await this.#connection.send(request);
    this.isAwaitingReply = false;
    if (request.commits && ('result' in outcome || outcome.stage === 'finished')) this.#inTransaction = false;
    if ('result' in outcome) return outcome.result;
    if (outcome.stage === 'encoding') {
      if (request.begins) this.#inTransaction = false;
      if (request.continues) await this.#failTransaction(outcome.error);
    }
    throw this.#explain(outcome, request);
  }

  /**
   * Postgres knows nothing of a statement that was never sent, and would commit the rest without it. So the
   * transaction is failed as by any other error, after which only a rollback, or one to a savepoint, works.
   */
  async #failTransaction(cause: Error): Promise<void> {
    this.isAwaitingReply = true;
    const outcome = await this.#connection.send({ statement: FAIL, continues: true });
    this.isAwaitingReply = false;
    const hasFailed = 'error' in outcome && outcome.stage === 'sent' && isStatementError(outcome.error);
    if (!hasFailed) this.#unusable ??= cause;
  }

  /** Runs a statement of the fence's as a READ COMMITTED transaction, whatever the default level. */
  call<Row>(text: string, values: unknown[] = [], own = true): Promise<Row | undefined> {
    return this.#firstRow({ statement: { text, values, types: AS_TEXT }, own, ...AROUND_CALL });
  }

  /** Runs a quick query with no steps around it, which a server that is not Postgres might refuse. */
  ask<Row>(text: string): Promise<Row | undefined> {
    return this.#firstRow({ statement: { text, types: AS_TEXT } });
  }

  async #firstRow<Row>(request: Request): Promise<Row | undefined> {
    try {
      return (await this.send(request)).rows[0];
    } catch (error) {
      // Every call can be repeated, so it does not matter whether this one committed.
      if (this.#lost) throw new FenceUnavailableError(this.#lost);
      await this.rollback();
      throw error;
    }
  }

  /** Never rejects, so that it cannot hide the error that led to it. */
  async rollback(): Promise<void> {
    if (!this.#inTransaction) return;
    this.#inTransaction = false;
    await this.send({ statement: { text: 'rollback' } }).catch((error) => {
      this.#unusable ??= error;
    });
  }

  #explain({ error, stage, position }: Failure, request: Request): Error {
    this.failedEarly = position === 'before';
    // Postgres did all it was asked, and one of the application's type parsers threw.
    if (stage === 'finished') return error;
    if (stage === 'encoding') return error;
    if (stage === 'unsent' && error instanceof FenceError) return error;
    if (isStatementError(error)) {
      this.#readOnly ||= error.code === READ_ONLY;
      return request.own || this.failedEarly ? translateCall(error) : translate(error);
    }
    this.#unusable ??= error;
    if (stage === 'writing') return error;
    // Postgres sends its pending replies ahead of its last words. If the statement's is not among
    // them, the commit after it was never reached.
    const stoppedShort = stage === 'unsent' || (isFromPostgres(error) && position !== 'after');
    return request.commits && !stoppedShort ? new OutcomeUnknownError(error) : this.#rolledBack(error);
  }

  #rolledBack(cause: Error): RolledBackError {
    if (!this.guardedBy || sqlstate(cause) !== TERMINATED) return new RolledBackError(cause);
    return new RolledBackError(cause, evictionReason(this.guardedBy));
  }
}
