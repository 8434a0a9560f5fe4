import { isPgClient } from '../connection/pg-internals/client.ts';
import { type Driver, hasMethods, notInTransaction, untestedDriver } from './driver.ts';
import { guardPgClient } from './pg.ts';

/** A `Knex.Transaction`. */
export interface KnexTransaction {
  readonly client: { acquireConnection(): unknown };
  isCompleted(): boolean;
}

export const knexDriver: Driver<KnexTransaction> = {
  recognises: (value) => hasMethods(value, 'raw') && hasMethods(Object(value).client, 'acquireConnection'),
  async guard(transaction, guard) {
    if (!hasMethods(transaction, 'isCompleted') || transaction.isCompleted()) {
      throw notInTransaction('the `trx` of knex.transaction before it ends, not `knex`');
    }
    // A transaction's `client` has only the one connection, and needs no release.
    const client = await transaction.client.acquireConnection();
    if (!isPgClient(client)) throw untestedDriver('this client of Knex', "Knex with client: 'pg'");
    // Its pool gives no sign of a new borrower, whose statements could be taken for late ones of this transaction.
    await guardPgClient(client, guard, { trustsEnding: true });
  },
};
