// pg queues a client's statements. One that is sent while COMMIT or ROLLBACK is still in that queue runs after
// it, with no transaction and so with no guard, and commits by itself. Prisma sends the rest of a nested write
// that way when its timeout strikes, and so does one branch of a `Promise.all` after another has thrown.
import type pg from 'pg';
import { checkoutOf } from '../connection/pg-internals/client.ts';
import { NotInTransactionError } from '../errors.ts';

const ENDS = /^\s*(commit|end|rollback|abort)(\s+(work|transaction))?\s*;?\s*$/i;
const BEGINS = /^\s*(begin|start\s+transaction)\b/i;

/** Finds the statements of one guarded transaction that come too late to be part of it. */
export class Stragglers {
  readonly #client: pg.ClientBase;
  /** Set once the transaction's last statement has been sent. */
  #ended: { checkout: unknown } | undefined;

  constructor(client: pg.ClientBase) {
    this.#client = client;
  }

  /** Call it with each statement, in order. It gives an error for one that must not be sent. */
  check(text: string): NotInTransactionError | undefined {
    const checkout = checkoutOf(this.#client);
    if (ENDS.test(text)) this.#ended = { checkout };
    // The pool's next borrower has nothing to do with this transaction.
    else if (BEGINS.test(text) || checkout !== this.#ended?.checkout) this.#ended = undefined;
    else if (this.#ended) {
      return new NotInTransactionError(
        'The guarded transaction is ending, so this statement would have run outside it. It was not sent.',
      );
    }
    return undefined;
  }
}
