import { type Driver, hasMethods, notInTransaction, untestedDriver } from './driver.ts';
import { guardHiddenClient } from './hidden-pg-client.ts';

/** The `tx` of an interactive `$transaction`. */
export interface PrismaTransaction {
  $executeRawUnsafe(sql: string): PromiseLike<unknown>;
}

interface Internals extends PrismaTransaction {
  readonly _engineConfig?: { readonly adapter?: { readonly adapterName?: string } };
}

const PG_ADAPTER = '@prisma/adapter-pg';

export const prismaDriver: Driver<Internals> = {
  recognises: (value) => hasMethods(value, '$executeRawUnsafe', '$queryRaw'),
  async guard(transaction, guard) {
    // Prisma takes `$connect` away from a transaction.
    if (hasMethods(transaction, '$connect')) throw notInTransaction('the `tx` of $transaction, not `prisma`');
    const adapter = transaction._engineConfig?.adapter?.adapterName;
    if (adapter !== PG_ADAPTER) throw untestedDriver(`Prisma on ${adapter ?? 'this engine'}`, PG_ADAPTER);
    await guardHiddenClient(guard, (sql) => transaction.$executeRawUnsafe(sql), { plainErrors: true });
  },
};
