import type { ConnectionPool } from './connection.ts';

/** Where a fence lives. */
export interface Database {
  readonly pool: ConnectionPool;
  /** The fence's schema, quoted for use in SQL. */
  readonly schema: string;
}
