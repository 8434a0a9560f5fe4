import { invalid } from '../arguments.ts';
import { guardSql } from '../calls.ts';
import { NO_ACTIVE_TRANSACTION, translateCall } from '../connection/sqlstate.ts';
import { publishRefusal } from '../diagnostics.ts';
import { type Driver, type Guard, notInTransaction } from '../drivers/driver.ts';
import { type DrizzleTransaction, drizzleDriver } from '../drivers/drizzle.ts';
import { explain, wrappedErrors } from '../drivers/explain.ts';
import { fencedDriver, type OwnTransaction } from '../drivers/fenced.ts';
import { type KnexTransaction, knexDriver } from '../drivers/knex.ts';
import { type KyselyTransaction, kyselyDriver } from '../drivers/kysely.ts';
import { type MikroOrmTransaction, mikroOrmDriver } from '../drivers/mikro-orm.ts';
import { type PgTransaction, pgDriver } from '../drivers/pg.ts';
import { type PgliteTransaction, pgliteDriver } from '../drivers/pglite.ts';
import { type PostgresJsTransaction, postgresJsDriver } from '../drivers/postgres-js.ts';
import { type PrismaTransaction, prismaDriver } from '../drivers/prisma.ts';
import { type SequelizeTransaction, sequelizeDriver } from '../drivers/sequelize.ts';
import { type TypeOrmTransaction, typeOrmDriver } from '../drivers/typeorm.ts';
import { FenceError } from '../errors.ts';
import type { FencingToken } from '../token.ts';

/** An open transaction of one of the database libraries that `guard` supports. */
export type OpenTransaction =
  | PgTransaction
  | KyselyTransaction
  | DrizzleTransaction
  | PrismaTransaction
  | KnexTransaction
  | SequelizeTransaction
  | TypeOrmTransaction
  | MikroOrmTransaction
  | PostgresJsTransaction
  | PgliteTransaction
  | OwnTransaction;

const DRIVERS: Driver<never>[] = [
  pgDriver,
  kyselyDriver,
  drizzleDriver,
  prismaDriver,
  knexDriver,
  sequelizeDriver,
  typeOrmDriver,
  mikroOrmDriver,
  postgresJsDriver,
  pgliteDriver,
  fencedDriver,
];

const EXPECTED =
  'a pg client, or a transaction of Kysely, Drizzle, Prisma, Knex, Sequelize, TypeORM, MikroORM, postgres.js or PGlite';

export async function guardTransaction(
  schema: string,
  token: FencingToken,
  transaction: OpenTransaction,
): Promise<void> {
  const guard: Guard = {
    token,
    sql: guardSql(schema, token),
    async runIn(handle) {
      const driver = DRIVERS.find((driver) => driver.recognises(Object(handle)));
      if (!driver) throw invalid('transaction', EXPECTED, handle);
      await driver.guard(handle as never, guard);
    },
  };
  try {
    await guard.runIn(transaction);
  } catch (thrown) {
    const error = guardError(thrown);
    publishRefusal(token, error);
    throw error;
  }
}

function guardError(thrown: unknown): unknown {
  const explained = explain(thrown);
  if (explained instanceof FenceError) return explained;
  const error = wrappedErrors(thrown).at(-1);
  if (error?.code === NO_ACTIVE_TRANSACTION) {
    return notInTransaction('the client that ran BEGIN, or the argument of your transaction callback');
  }
  // Others keep the library's wrapping, by which its users' code knows what to retry.
  const translated = error && translateCall(error);
  return translated instanceof FenceError ? translated : thrown;
}
