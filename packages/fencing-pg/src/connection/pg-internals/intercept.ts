// Ways to see the queries that other libraries send through pg.
import { createRequire } from 'node:module';
import pg from 'pg';
import { clientClassOf } from './client.ts';

const PG_CLIENT_FILE = /[\\/]pg[\\/]lib[\\/]client\.js$/;

/** A client, or the prototype that all the clients of one copy of pg share. */
export interface Querier {
  query(...args: never[]): unknown;
}

type Send = (args: unknown[]) => unknown;
type Interceptor = (args: unknown[], send: Send, client: pg.ClientBase) => unknown;

const known = new Set<Querier>([pg.Client.prototype]);

/** Passes each call of `query` through the interceptor, as tracers do. Returns a way to undo that. */
export function interceptQueries(target: Querier, interceptor: Interceptor): () => void {
  const { query } = target;
  const wasInherited = !Object.hasOwn(target, 'query');
  target.query = function (this: pg.ClientBase, ...args: unknown[]) {
    return interceptor(args, (sent) => Reflect.apply(query, this, sent), this);
  };
  return () => {
    if (wasInherited) Reflect.deleteProperty(target, 'query');
    else target.query = query;
  };
}

/** The text of the arguments of pg's `query`. */
export function textOf([query]: unknown[]): string {
  return typeof query === 'string' ? query : String(Object(query).text);
}

/** Fails a call of pg's `query` in the way that its caller expects, without sending anything. */
export function failQuery(args: unknown[], error: Error): unknown {
  const { callback = args.at(-1), submit } = Object(args[0]);
  // A cursor or a stream has no way to hear of an error before it has been submitted.
  if (submit) throw error;
  return typeof callback === 'function' ? process.nextTick(callback, error) : Promise.reject(error);
}

/** A look-alike of pg, such as Neon's, can be found only through one of its pools. */
export function noteCopyOf(pool: pg.Pool): void {
  let prototype = clientClassOf(pool)?.prototype;
  while (prototype && !Object.hasOwn(prototype, 'query')) prototype = Object.getPrototypeOf(prototype);
  if (prototype) known.add(prototype);
}

/** The client prototypes of our own copy of pg, and of those that fences' pools come from. */
export function knownCopies(): Iterable<Querier> {
  return known;
}

/** Those of every copy of pg itself. It is CommonJS, so each is in this cache, however it was imported. */
export function loadedCopies(): Querier[] {
  return Object.entries(createRequire(process.execPath).cache)
    .filter(([path]) => PG_CLIENT_FILE.test(path))
    .flatMap(([, loaded]) => loaded?.exports.prototype ?? []);
}
