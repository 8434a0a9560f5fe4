import { type Driver, hasMethods, notInTransaction } from './driver.ts';

/** An `EntityManager` inside `transactional`, or after `begin`. */
export interface MikroOrmTransaction {
  getTransactionContext(): unknown;
}

export const mikroOrmDriver: Driver<MikroOrmTransaction> = {
  recognises: (value) => hasMethods(value, 'getTransactionContext', 'transactional'),
  async guard(manager, guard) {
    // A transaction of Knex in MikroORM 6, and of Kysely in 7.
    const transaction = manager.getTransactionContext();
    if (!transaction) throw notInTransaction('the `em` that em.transactional gives you');
    await guard.runIn(transaction);
  },
};
