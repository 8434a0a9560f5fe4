import type { PGliteInterface, Transaction as PgliteTransaction } from '@electric-sql/pglite';
import type { Statement } from './backend.ts';
import type { Transactions } from './transactions.ts';

type Send = <Result>(statement: Statement<Result>) => Promise<Result>;

/**
 * Makes the test's own calls on `db` take their turns with the fence's. PGlite's own `transaction` keeps
 * everybody else out, so a lock that was taken inside one would wait for ever. Returns what undoes this.
 */
export function routeCalls(db: PGliteInterface, transactions: Transactions): () => void {
  const { query, exec, transaction } = db;

  const callsThrough = (send: Send): Pick<PGliteInterface, 'query' | 'exec'> => ({
    query: (text, ...rest) => send({ text, send: () => query.call(db, text, ...rest) as never }),
    exec: (text, ...rest) => send({ text, send: () => exec.call(db, text, ...rest) }),
  });

  async function inTurn<T>(work: (tx: PgliteTransaction) => Promise<T>): Promise<T> {
    const open = await transactions.begin();
    let isClosed = false;
    async function end(how: 'commit' | 'rollback'): Promise<void> {
      if (isClosed) return;
      isClosed = true;
      await transactions.end(open, how);
    }
    const tx: PgliteTransaction = {
      ...callsThrough((statement) =>
        isClosed ? Promise.reject(new Error('Transaction is closed')) : transactions.send(open, statement),
      ),
      sql: (strings, ...params) => db.sql.call(tx, strings, ...params) as never,
      listen: (channel, callback) => Object(db).listen(channel, callback, tx),
      rollback: () => end('rollback'),
      get closed() {
        return isClosed;
      },
    };
    try {
      const result = await transactions.enclose(() => work(tx));
      await end('commit');
      return result;
    } finally {
      await end('rollback');
    }
  }

  Object.assign(db, {
    ...callsThrough((statement) => transactions.sendAlone(statement)),
    transaction: inTurn,
  });
  return () => void Object.assign(db, { query, exec, transaction });
}
