import type pg from 'pg';
import { crashProof } from '../connection/crash-proof.ts';
import { isPool } from '../connection/open-pool.ts';
import { isNative, isPgClient } from '../connection/pg-internals/client.ts';
import { type Driver, type Guard, insideTransaction, notInTransaction, untestedDriver } from './driver.ts';
import { type WatchOptions, watchTransaction } from './pg-watch.ts';

/** A pg client that has run BEGIN. */
export interface PgTransaction {
  query(sql: string): Promise<unknown>;
  escapeLiteral(text: string): string;
}

/**
 * Libraries on pg hand over their client, so that the guard's text passes through none of their
 * placeholder rules, which would rewrite a `?` or a `:name` in a key.
 */
export async function guardPgClient(client: pg.ClientBase, guard: Guard, options?: WatchOptions) {
  crashProof(client);
  watchTransaction(client, guard.token, options);
  await client.query(insideTransaction(guard));
}

export const pgDriver: Driver<PgTransaction> = {
  recognises: (value) => isPgClient(value) || isPool(value) || isNative(value),
  async guard(handle, guard) {
    if (isNative(handle)) throw untestedDriver('pg.native', 'pg itself');
    if (!isPgClient(handle)) throw notInTransaction('the client that ran BEGIN, not its pool');
    await guardPgClient(handle, guard);
  },
};
