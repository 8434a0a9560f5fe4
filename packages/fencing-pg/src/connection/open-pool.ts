import type pg from 'pg';
import { invalid } from '../arguments.ts';
import { InvalidArgumentError } from '../errors.ts';
import type { OpenPool } from './connection.ts';
import { poolFor } from './own-pools.ts';
import { PgPool } from './pg-pool.ts';

/** The connections that `createFence`'s options name. */
export function openPool(options: { pool?: pg.Pool; connectionString?: string }): OpenPool {
  const { pool: given, connectionString } = options;
  if (given !== undefined && connectionString !== undefined) {
    throw new InvalidArgumentError('Give createFence either pool or connectionString, not both.');
  }
  const isOwn = given === undefined && 'connectionString' in options;
  const source = isOwn ? poolFor(connectionString) : given;
  if (!isPool(source)) throw invalid('pool', 'a pg.Pool, unless connectionString is given', source);
  const pool = PgPool.of(source);
  return {
    pool,
    async close() {
      await Promise.all([pool.endSpares(), isOwn && source.end()]);
    },
  };
}

/** By shape, since the pool may come from another copy of pg. A pg.Client has no `totalCount`. */
export function isPool(value: unknown): value is pg.Pool {
  const pool = value as pg.Pool | undefined;
  return typeof pool?.connect === 'function' && typeof pool.totalCount === 'number';
}
