import { crashProof } from '../connection/crash-proof.ts';
import { type Driver, type Guard, hasMethods, insideTransaction, notInTransaction } from './driver.ts';
import { type WatchedClient, type WatchOptions, watchTransaction } from './pg-watch.ts';

/** A pg client that has run BEGIN. */
export interface PgTransaction {
  query(sql: string): Promise<unknown>;
  escapeLiteral(text: string): string;
}

export function isPgClient(value: unknown): value is WatchedClient {
  return hasMethods(value, 'query', 'escapeLiteral', 'on') && hasMethods(Object(value).connection, 'on');
}

function isPgPool(value: object): boolean {
  return hasMethods(value, 'query', 'connect') && 'totalCount' in value;
}

/**
 * Libraries on pg hand over their client, so that the guard's text passes through none of their
 * placeholder rules, which would rewrite a `?` or a `:name` in a key.
 */
export async function guardPgClient(client: WatchedClient, guard: Guard, options?: WatchOptions) {
  crashProof(client);
  watchTransaction(client, guard.token, options);
  await client.query(insideTransaction(guard));
}

export const pgDriver: Driver<PgTransaction> = {
  recognises: (value) => isPgClient(value) || isPgPool(value),
  async guard(handle, guard) {
    if (!isPgClient(handle)) throw notInTransaction('the client that ran BEGIN, not its pool');
    await guardPgClient(handle, guard);
  },
};
