import type pg from 'pg';
import { inside } from './shapes.ts';

/** Whether it is a client of any copy of pg, or of a look-alike such as Neon's. */
export function isPgClient(value: unknown): value is pg.ClientBase {
  const { query, escapeLiteral, connection } = Object(value);
  return [query, escapeLiteral, connection?.on].every((method) => typeof method === 'function');
}

/** A client of pg.native has libpq in place of a connection that can be written to. */
export const isNative = (client: object) => '_queryable' in client && 'native' in client;

/** The backend's pid, or a number that a pooler made up. */
export const processIdOf = (client: pg.ClientBase) => inside(client).processID;

/** pg's `query_timeout`, whether it came from the pool's options, the URL or `pg.defaults`. */
export function queryTimeoutOf(client: pg.ClientBase): number {
  return Number(inside(client).connectionParameters.query_timeout) || Infinity;
}

/** A value that changes each time that a pg.Pool lends the client. */
export const checkoutOf = (client: pg.ClientBase): unknown => Object(client).release;

/**
 * Takes a dying client out of its pg.Pool. Its borrower may still release it, which then does nothing. It waits for
 * the socket to close, because the pool would take any further error for that of an idle client, and emit it.
 */
export function discard(client: pg.ClientBase): void {
  client.once('end', () => {
    const { release } = client as Partial<pg.PoolClient>;
    Object.assign(client, { release() {} });
    try {
      release?.(true);
    } catch {
      // Its borrower has released it already.
    }
  });
}

export function onBytes(client: pg.ClientBase, listener: () => void): void {
  inside(client).connection.stream.on('data', listener);
}

/** Tells of each transaction status (`I` is idle) before pg sends its next query. Returns a way to stop. */
export function onStatus(client: pg.ClientBase, listener: (status: string) => void): () => void {
  const { connection } = inside(client);
  const onReady = ({ status }: { status: string }) => listener(status);
  connection.prependListener('readyForQuery', onReady);
  return () => connection.off('readyForQuery', onReady);
}

/** Tells of each error that Postgres or a pooler sends, in their order and before pg acts on it. Returns a way to stop. */
export function onServerError(
  client: pg.ClientBase,
  listener: (error: pg.DatabaseError) => void,
): () => void {
  const { connection } = inside(client);
  connection.prependListener('errorMessage', listener);
  return () => connection.off('errorMessage', listener);
}

/** Closes the socket at once. `client.end()` would wait for the other side. */
export function sever(client: pg.ClientBase): void {
  inside(client).connection.stream.destroy();
}

/** Unlike `sever`, it marks the client at once, so that a pool lends it to nobody else. */
export function closeIfOpen(client: pg.ClientBase): void {
  if (inside(client)._queryable) (client as pg.Client).end();
}

export function clientClassOf(pool: pg.Pool): typeof pg.Client {
  return (pool as unknown as { Client: typeof pg.Client }).Client;
}

/** The plain Pool of the pool's copy of pg. A subclass may take other arguments. */
export function poolClassOf(pool: pg.Pool): typeof pg.Pool {
  let prototype = Object.getPrototypeOf(pool);
  while (!Object.hasOwn(prototype, 'newClient')) prototype = Object.getPrototypeOf(prototype);
  return prototype.constructor;
}
