import { AsyncLocalStorage } from 'node:async_hooks';
import { type Backend, isSqlError, type Statement } from './backend.ts';
import { Mutex } from './mutex.ts';

const GUARD = /\b(fence_guard(_one)?|guard(_shared)?)"?\s*\(/i;
const ROLLBACK_TO = /\brollback\b/i;
const REFUSAL = /^ZF00[12]$/;
const IN_FAILED_TRANSACTION = '25P02';

/** What Postgres says to a backend that a claim has ended. */
const evictionError = (): Error =>
  Object.assign(new Error('terminating connection due to administrator command'), {
    code: '57P01',
    severity: 'FATAL',
    routine: 'ProcessInterrupts',
  });

export class Transaction {
  /** Set once a claim has ended it. */
  eviction: Error | undefined;
  /** Whether its last statement failed, after which it can only roll back. */
  hasFailed = false;
  readonly statements: Statement[] = [];
  /** Those that begin inside its work take turns here. */
  readonly turns = new Mutex();
  readonly endTurn: () => void;

  constructor(endTurn: () => void) {
    this.endTurn = endTurn;
  }
}

/**
 * Shares one backend as if it were a pool. Transactions take turns, except where one could be waiting for
 * the other: a claim goes ahead at once, and so does a call from inside an open transaction's work.
 */
export class Transactions {
  readonly #backend: Backend;
  /** Held while the backend is in use. */
  readonly #wire = new Mutex();
  readonly #turns = new Mutex();
  /** Outermost first. */
  readonly #open: Transaction[] = [];
  readonly #enclosing = new AsyncLocalStorage<readonly Transaction[]>();

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  /** Runs the work of the transaction that has just begun. */
  enclose<T>(work: () => T): T {
    return this.#enclosing.run([...this.#open], work);
  }

  async begin(text?: string): Promise<Transaction> {
    const transaction = new Transaction(await this.#takeTurn());
    try {
      await this.#wire.run(async () => {
        await this.#backend.begin(text);
        this.#open.push(transaction);
      });
      return transaction;
    } catch (error) {
      transaction.endTurn();
      throw error;
    }
  }

  send<Result>(transaction: Transaction, statement: Statement<Result>): Promise<Result> {
    return this.#wire.run(async () => {
      if (transaction.eviction) throw transaction.eviction;
      const result = await this.#backend.send(statement, transaction.hasFailed).catch((error) => {
        transaction.hasFailed ||= isSqlError(error);
        throw error;
      });
      transaction.hasFailed = false;
      transaction.statements.push(statement);
      if (ROLLBACK_TO.test(statement.text)) await this.#backend.redo();
      return result;
    });
  }

  /** Waits for the transactions inside it to end first. */
  end(transaction: Transaction, how: 'commit' | 'rollback'): Promise<void> {
    const end = async () => {
      if (transaction.eviction && how === 'commit') throw transaction.eviction;
      if (transaction.eviction) return;
      this.#open.pop();
      if (transaction.hasFailed) await this.#backend.fail();
      await (how === 'commit' ? this.#backend.commit(transaction.statements) : this.#backend.rollback());
    };
    return transaction.turns.run(() => this.#wire.run(end)).finally(transaction.endTurn);
  }

  /** Sends a statement that is in no transaction. */
  async sendAlone<Result>(statement: Statement<Result>): Promise<Result> {
    const endTurn = await this.#takeTurn();
    const send = () =>
      this.#open.length === 0 ? statement.send() : this.#backend.transact([statement], statement.send);
    return this.#wire.run(send).finally(endTurn);
  }

  /** Sends a claim, and ends the open transactions whose tokens it has made stale. */
  async claim<Result>(statement: Statement<Result>): Promise<Result> {
    const send = async () => {
      const result = await this.#backend.transact([statement], statement.send);
      await this.#evictSuperseded();
      return result;
    };
    return this.#wire.run(send).catch((error) => {
      if (error?.code !== IN_FAILED_TRANSACTION) throw error;
      // Nothing can run inside that transaction any more, and it is about to roll back.
      return this.#turns.run(() => this.#wire.run(send));
    });
  }

  /** Ends what a test has left open. Rejects if the database is not as the test had reason to think. */
  async close(): Promise<void> {
    await this.#wire.run(() => this.#evictFrom(0));
    if (this.#backend.lostCommit) throw this.#backend.lostCommit;
  }

  async #takeTurn(): Promise<() => void> {
    for (;;) {
      const parent = this.#enclosing.getStore()?.findLast((one) => this.#open.includes(one));
      const endTurn = await (parent?.turns ?? this.#turns).lock();
      if (!parent || this.#open.includes(parent)) return endTurn;
      endTurn();
    }
  }

  /** A backend never waits for its own locks, so the guards are tried again to see which the claim has passed. */
  async #evictSuperseded(): Promise<void> {
    for (const [depth, { statements }] of this.#open.entries()) {
      for (const guard of statements.filter(({ text }) => GUARD.test(text))) {
        if (!REFUSAL.test(Object(await this.#backend.rehearse(guard)).code)) continue;
        return this.#evictFrom(depth);
      }
    }
  }

  async #evictFrom(depth: number): Promise<void> {
    for (const evicted of this.#open.splice(depth).reverse()) {
      evicted.eviction = evictionError();
      evicted.endTurn();
      await this.#backend.rollback();
    }
  }
}
