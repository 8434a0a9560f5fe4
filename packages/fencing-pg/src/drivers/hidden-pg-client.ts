// Kysely and Prisma keep their pg client in a private field. It is needed all the same: pg ends the
// process if a client with no `error` listener is evicted. So `query` is wrapped, as tracers wrap it,
// to see which client sends the guard. This happens at the first guard in one of those libraries.
import type pg from 'pg';
import { crashProof } from '../connection/crash-proof.ts';
import {
  interceptQueries,
  knownCopies,
  loadedCopies,
  type Querier,
  textOf,
} from '../connection/pg-internals/intercept.ts';
import { type Guard, insideTransaction } from './driver.ts';
import { type WatchOptions, watchTransaction } from './pg-watch.ts';

const MARK = /\/\* fence guard \d+ \*\//;

/** The guards whose client has not been seen yet, by the comment that marks their text. */
const awaited = new Map<string, (client: pg.ClientBase) => void>();
const wrapped = new WeakSet<object>();
let guardCount = 0;

type Send = (sql: string) => PromiseLike<unknown>;

/** Has `send` send the guard, and watches the pg client that it uses. Resolves to whether it used one. */
export async function guardHiddenClient(guard: Guard, send: Send, options?: WatchOptions): Promise<boolean> {
  for (const prototype of knownCopies()) wrapQuery(prototype);
  if (await sendMarked(guard, send, options)) return true;
  // Prisma's adapter and MikroORM may bring copies of pg of their own. Guarding twice does no harm.
  const others = loadedCopies().filter((prototype) => !wrapped.has(prototype));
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

function wrapQuery(prototype: Querier): void {
  if (wrapped.has(prototype)) return;
  wrapped.add(prototype);
  interceptQueries(prototype, (args, send, client) => {
    const mark = awaited.size > 0 ? MARK.exec(textOf(args))?.[0] : undefined;
    if (mark) {
      awaited.get(mark)?.(client);
      awaited.delete(mark);
    }
    return send(args);
  });
}
