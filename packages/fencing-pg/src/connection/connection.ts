// All that claiming, writing and set-up need of a database. `PgPool` implements it for pg.
import type pg from 'pg';
import type { FencingToken } from '../token.ts';

/** A statement that goes with another. */
export interface Step {
  readonly text: string;
  readonly values?: readonly string[];
  /** Given each row of a step that comes before the statement, as text. */
  readonly onRow?: (columns: string[]) => void;
}

/**
 * One round trip: a statement, with the steps around it. Each is a single SQL statement. An error skips
 * all that follows it. Outside a transaction block, they all form one transaction.
 */
export interface Exchange {
  readonly before?: readonly Step[];
  readonly statement: pg.QueryConfig;
  readonly after?: readonly Step[];
  /** Its first step begins a transaction block, which a failure leaves open. */
  readonly begins?: boolean;
  /** It must run in the block that an earlier exchange began, or not at all. */
  readonly continues?: boolean;
}

/** How far an exchange got. */
export interface Progress {
  /**
   * `encoding` is where it stops, with nothing written, if the driver refuses the statement or cannot encode a
   * parameter. If it stops at `writing`, a part of it is on the connection, but not the part that commits.
   */
  readonly stage: 'unsent' | 'encoding' | 'writing' | 'sent' | 'finished';
  /** The part that Postgres has yet to complete. */
  readonly position: 'before' | 'statement' | 'after';
}

export interface Failure extends Progress {
  readonly error: Error;
}

export type Outcome = { readonly result: pg.QueryResult } | Failure;

/** One connection, checked out. It is given one exchange at a time. */
export interface Connection {
  /** Why it can no longer be used. */
  readonly lost: Error | undefined;
  /** How long the driver lets an exchange take. */
  readonly queryTimeoutMs: number;
  /** Never rejects. */
  send(exchange: Exchange): Promise<Outcome>;
  release(discard: boolean): void;
}

/**
 * Who wants a connection: a claim, or a call inside this many fenced transactions. Whoever holds a
 * connection may be waiting for a claim or for a deeper call, so those must never wait for it in turn.
 */
export type Borrower = 'claim' | number;

/** Fences on one database share one of these, and recognise each other by it. */
export interface ConnectionPool {
  /** How many claims may each hold a connection while they wait in Postgres. */
  readonly maxWaitingClaims: number;
  checkOut(borrower: Borrower): Promise<Connection>;
  /** Follows a guard that runs on the application's own connection, and rejects if that has died. */
  superviseGuard?(token: FencingToken, guarding: Promise<void>): Promise<void>;
}

/** A pool, and what to do with it when the fence is closed. */
export interface OpenPool {
  readonly pool: ConnectionPool;
  close(): Promise<void>;
}
