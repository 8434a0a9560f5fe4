import type pg from 'pg';
import { translate } from '../connection/sqlstate.ts';
import { FenceError } from '../errors.ts';
import { explainPostgresJs } from './postgres-js.ts';

/** Our error for one that a database library has thrown, or else the same error. */
export function explain(thrown: unknown): unknown {
  for (const error of wrappedErrors(thrown)) {
    const ours = error instanceof FenceError ? error : (explainPostgresJs(error) ?? translate(error));
    if (ours instanceof FenceError) return ours;
  }
  return thrown;
}

/** The error, and then each that it wraps. Prisma's innermost is a plain object with some of pg's fields. */
export function wrappedErrors(thrown: unknown): pg.DatabaseError[] {
  const chain: pg.DatabaseError[] = [];
  let error = thrown;
  while (typeof error === 'object' && error !== null && !chain.includes(error as pg.DatabaseError)) {
    chain.push(error as pg.DatabaseError);
    const { meta, driverError, parent, cause } = error as Wrapper;
    error = meta?.driverAdapterError ?? driverError ?? parent ?? cause;
  }
  return chain;
}

interface Wrapper {
  /** Prisma */
  meta?: { driverAdapterError?: unknown };
  /** TypeORM */
  driverError?: unknown;
  /** Sequelize */
  parent?: unknown;
  cause?: unknown;
}
