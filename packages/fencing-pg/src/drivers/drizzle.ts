import { type Driver, hasMethods, untestedDriver } from './driver.ts';
import { pgDriver } from './pg.ts';
import { pgliteDriver } from './pglite.ts';
import { postgresJsDriver } from './postgres-js.ts';

/** The `tx` of a Drizzle transaction. */
export interface DrizzleTransaction {
  execute(sql: string): PromiseLike<unknown>;
  selectDistinctOn: unknown;
}

interface Internals extends DrizzleTransaction {
  readonly session?: { readonly client?: unknown };
}

export const drizzleDriver: Driver<Internals> = {
  recognises: (value) => hasMethods(value, 'execute', 'selectDistinctOn', 'transaction'),
  async guard({ session }, guard) {
    const client = Object(session?.client);
    if (![pgDriver, postgresJsDriver, pgliteDriver].some((driver) => driver.recognises(client))) {
      const name = session?.constructor.name;
      throw untestedDriver(`this driver of Drizzle (${name})`, 'Drizzle on pg or on postgres.js 4');
    }
    await guard.runIn(client);
  },
};
