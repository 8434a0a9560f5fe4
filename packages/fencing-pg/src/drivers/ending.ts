// pg queues a client's statements, so a guarded transaction does not end when its COMMIT or ROLLBACK is sent.
import type pg from 'pg';
import { checkoutOf, closeIfOpen } from '../connection/pg-internals/client.ts';
import { isStatementError } from '../connection/sqlstate.ts';
import { NotInTransactionError } from '../errors.ts';

const COMMITS = /^\s*(commit|end)(\s+(work|transaction))?\s*;?\s*$/i;
const ROLLS_BACK = /^\s*(rollback|abort)(\s+(work|transaction))?\s*;?\s*$/i;
const BEGINS = /^\s*(begin|start\s+transaction)\b/i;

const ends = (text: string): boolean => COMMITS.test(text) || ROLLS_BACK.test(text);

/** Sees to it that a guarded transaction ends as its library thinks it does. */
export class Ending {
  readonly #client: pg.ClientBase;
  /** Set while the transaction's last statement is on its way. */
  #underway: { checkout: unknown } | undefined;

  constructor(client: pg.ClientBase) {
    this.#client = client;
  }

  /**
   * Call it with each statement, in order. It gives an error for one that would wait behind the last, and then
   * commit by itself with no guard. Prisma sends the rest of a nested write that way when its timeout strikes,
   * and so does one branch of a `Promise.all` after another has thrown.
   */
  objectionTo(text: string): NotInTransactionError | undefined {
    const checkout = checkoutOf(this.#client);
    if (ends(text)) this.#underway = { checkout };
    // The pool's next borrower has nothing to do with this transaction.
    else if (BEGINS.test(text) || checkout !== this.#underway?.checkout) this.#underway = undefined;
    else if (this.#underway) {
      return new NotInTransactionError(
        'The guarded transaction is ending, so this statement would have run outside it. It was not sent.',
      );
    }
    return undefined;
  }

  onFailure(text: string, error: Error): void {
    if (!ends(text)) return;
    // Postgres has answered, so the transaction is over.
    if (isStatementError(error)) this.#underway = undefined;
    // pg's `query_timeout` takes a waiting ROLLBACK out of the queue. The next borrower would commit the writes.
    else if (ROLLS_BACK.test(text)) closeIfOpen(this.#client);
  }
}
