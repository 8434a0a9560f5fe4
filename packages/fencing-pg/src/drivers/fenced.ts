import type { Driver } from './driver.ts';
import { type KyselyTransaction, kyselyDriver } from './kysely.ts';

/** The argument of a fencedTransaction's work. */
export interface OwnTransaction {
  readonly db: KyselyTransaction;
  query(sql: string): Promise<unknown>;
}

export const fencedDriver: Driver<OwnTransaction> = {
  recognises: (value) => 'query' in value && 'db' in value && kyselyDriver.recognises(Object(value.db)),
  guard: ({ db }, guard) => guard.runIn(db),
};
