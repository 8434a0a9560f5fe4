import { type Driver, hasMethods, insideTransaction, notInTransaction } from './driver.ts';

/** The `tx` of a PGlite transaction. PGlite has one connection, which cannot end or reopen. */
export interface PgliteTransaction {
  readonly closed: boolean;
  exec(sql: string): Promise<unknown>;
}

export const pgliteDriver: Driver<PgliteTransaction> = {
  recognises: (value) => hasMethods(value, 'exec', 'query', 'sql') && 'closed' in value,
  async guard(transaction, guard) {
    // The database itself would wait for the very transaction that the caller is in.
    if (!hasMethods(transaction, 'rollback') || transaction.closed) {
      throw notInTransaction('the `tx` of db.transaction before it ends, not `db`');
    }
    await transaction.exec(insideTransaction(guard));
  },
};
