// Kysely and Prisma keep their pg client in a private field. It is needed all the same: pg ends the
// process if a client with no `error` listener is evicted. So `query` is wrapped, as tracers wrap it,
// to see which client sends the guard. This happens at the first guard in one of those libraries.
import { createRequire } from 'node:module';
import pg from 'pg';
import { crashProof } from '../connection/crash-proof.ts';
import { type Guard, insideTransaction } from './driver.ts';
import { textOf, type WatchedClient, type WatchOptions, watchTransaction } from './pg-watch.ts';

const MARK = /\/\* fence guard \d+ \*\//;
const PG_CLIENT_FILE = /[\\/]pg[\\/]lib[\\/]client\.js$/;

/** The guards whose client has not been seen yet, by the comment that marks their text. */
const awaited = new Map<string, (client: WatchedClient) => void>();
const wrapped = new WeakSet<object>();
let guardCount = 0;

type Send = (sql: string) => PromiseLike<unknown>;

/** Has `send` send the guard, and watches the pg client that it uses. Resolves to whether it used one. */
export async function guardHiddenClient(guard: Guard, send: Send, options?: WatchOptions): Promise<boolean> {
  wrapQuery(pg.Client.prototype);
  if (await sendMarked(guard, send, options)) return true;
  // Prisma's adapter and MikroORM may bring copies of pg of their own. Guarding twice does no harm.
  const others = loadedClientPrototypes().filter((prototype) => !wrapped.has(prototype));
  others.forEach(wrapQuery);
  return others.length > 0 && sendMarked(guard, send, options);
}

async function sendMarked(guard: Guard, send: Send, options?: WatchOptions): Promise<boolean> {
  const mark = `/* fence guard ${++guardCount} */`;
  awaited.set(mark, (client) => {
    crashProof(client);
    watchTransaction(client, guard.token, options);
  });
  try {
    await send(`${mark} ${insideTransaction(guard)}`);
    return !awaited.has(mark);
  } finally {
    awaited.delete(mark);
  }
}

/** pg is CommonJS, so every copy is in this cache, however it was imported. */
function loadedClientPrototypes(): object[] {
  return Object.entries(createRequire(process.execPath).cache)
    .filter(([path]) => PG_CLIENT_FILE.test(path))
    .flatMap(([, loaded]) => loaded?.exports.prototype ?? []);
}

function wrapQuery(prototype: object): void {
  if (wrapped.has(prototype)) return;
  wrapped.add(prototype);
  const { query } = prototype as WatchedClient;
  (prototype as WatchedClient).query = function (...args) {
    const mark = awaited.size > 0 ? MARK.exec(textOf(args))?.[0] : undefined;
    if (mark) {
      awaited.get(mark)?.(this);
      awaited.delete(mark);
    }
    return query.apply(this, args);
  };
}
