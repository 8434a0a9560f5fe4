import type { PGliteInterface } from '@electric-sql/pglite';
import pg from 'pg';
import type { Fence, FenceOptions } from '#fencing-pg';
import { assembleFence, type ConnectionPool } from '#fencing-pg/internal';
import { InvalidArgumentError } from '#lock';
import { Backend } from './backend.ts';
import { PgliteConnection, preparerFor } from './pglite-connection.ts';
import { routeCalls } from './route-calls.ts';
import { Transactions } from './transactions.ts';

const inUse = new WeakSet<PGliteInterface>();

/** The real fence, installed in `db`. Unlike the fence's own `close`, this one waits for no open transaction. */
export async function openFence<DB>(
  db: PGliteInterface,
  options: Pick<FenceOptions, 'schema' | 'plugins'>,
): Promise<{ fence: Fence<DB>; close(): Promise<void> }> {
  if (inUse.has(db)) {
    throw new InvalidArgumentError(
      'db',
      "belongs to a kit that is still open; close it, or use that kit's createLocker",
    );
  }
  const transactions = new Transactions(new Backend(db));
  const prepare = preparerFor(db);
  const pool: ConnectionPool = {
    maxWaitingClaims: 0,
    checkOut: async (borrower) => new PgliteConnection(transactions, prepare, borrower === 'claim'),
  };
  let released: Promise<void> | undefined;
  function release(): Promise<void> {
    released ??= transactions.close().finally(() => {
      restoreCalls();
      inUse.delete(db);
    });
    return released;
  }
  const fence = assembleFence<DB>({ pool, close: release }, options);
  const restoreCalls = routeCalls(db, transactions);
  inUse.add(db);

  try {
    await fence.install();
    // A claim may have to run inside a serializable transaction. With one connection, it misses no commit there.
    const check = `${pg.escapeIdentifier(options.schema ?? 'fencing')}.fence_require_read_committed()`;
    await db.exec(`create or replace function ${check} returns void language sql as ''`);
  } catch (error) {
    await fence.close();
    throw error;
  }

  const fencedTransaction = (...args: unknown[]) => {
    const enclosed = args.map((arg) =>
      typeof arg === 'function' ? (tx: unknown) => transactions.enclose(() => arg(tx)) : arg,
    );
    return Reflect.apply(fence.fencedTransaction, fence, enclosed);
  };
  const close = () => Promise.race([fence.close(), release()]);
  return { fence: { ...fence, fencedTransaction }, close };
}
