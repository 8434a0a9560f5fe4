import { isPgClient } from '../connection/pg-internals/client.ts';
import { type Driver, hasMethods, notInTransaction, untestedDriver } from './driver.ts';
import { guardPgClient } from './pg.ts';

/** A Sequelize `Transaction`, managed or not. */
export interface SequelizeTransaction {
  afterCommit(callback: () => void): void;
  rollback(): Promise<void>;
}

interface Internals extends SequelizeTransaction {
  readonly connection?: unknown;
  readonly finished?: string;
  readonly parent?: Internals | null;
}

const isSequelize = (value: unknown) => hasMethods(value, 'getQueryInterface', 'transaction');

/** Once the outermost has finished, its connection may be in somebody else's transaction. */
function hasFinished({ finished, parent }: Internals): boolean {
  return finished !== undefined || (parent != null && hasFinished(parent));
}

export const sequelizeDriver: Driver<Internals> = {
  recognises: (value) =>
    isSequelize(value) || (hasMethods(value, 'afterCommit') && isSequelize(Object(value).sequelize)),
  async guard(transaction, guard) {
    if (isSequelize(transaction) || hasFinished(transaction)) {
      throw notInTransaction('what sequelize.transaction gives you, before it ends, not `sequelize`');
    }
    const client = transaction.connection;
    if (!isPgClient(client)) throw untestedDriver('this dialect of Sequelize', 'Sequelize 6 on pg');
    await guardPgClient(client, guard);
  },
};
