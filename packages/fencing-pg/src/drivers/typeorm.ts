import { isPgClient } from '../connection/pg-internals/client.ts';
import { type Driver, hasMethods, notInTransaction, untestedDriver } from './driver.ts';
import { guardPgClient } from './pg.ts';

interface QueryRunner {
  isReleased: boolean;
  readonly isTransactionActive: boolean;
  connect(): Promise<unknown>;
}

/** The `EntityManager` of a transaction, or a `QueryRunner` that has started one. */
export type TypeOrmTransaction = QueryRunner | { readonly queryRunner?: QueryRunner; getRepository: unknown };

/** How TypeORM tells its own objects, across copies of itself. */
const MARKS: unknown[] = [Symbol.for('EntityManager'), Symbol.for('DataSource')];

const isQueryRunner = (value: object): value is QueryRunner =>
  hasMethods(value, 'connect', 'startTransaction') && 'isTransactionActive' in value;

export const typeOrmDriver: Driver<TypeOrmTransaction> = {
  recognises: (value) => isQueryRunner(value) || MARKS.includes(Object(value)['@instanceof']),
  async guard(handle, guard) {
    const runner = isQueryRunner(handle) ? handle : handle.queryRunner;
    if (!runner?.isTransactionActive || runner.isReleased) {
      throw notInTransaction('the manager that dataSource.transaction gives you, before it ends');
    }
    const client = await runner.connect();
    if (!isPgClient(client)) throw untestedDriver('this driver of TypeORM', "TypeORM with type: 'postgres'");
    await guardPgClient(client, guard, {
      // TypeORM releases a runner whose connection ends, and from then on says only that it is released.
      // Left open, the runner sends its queries to the dead client, whose errors say what happened.
      afterEnd() {
        runner.isReleased = false;
      },
    });
  },
};
