import type { PGliteInterface } from '@electric-sql/pglite';
import pg from 'pg';
// @ts-expect-error pg has no types for this module, and no other way to its encoding of parameters.
import pgUtils from 'pg/lib/utils.js';
import type { Connection, Exchange, Outcome, Progress } from '#fencing-pg/internal';
import type { Statement } from './backend.ts';
import type { Transaction, Transactions } from './transactions.ts';

const NO_RESULT: pg.QueryResult = { command: '', rowCount: null, oid: 0, rows: [], fields: [] };

export type Prepare = (query: pg.QueryConfig) => Statement<pg.QueryResult>;

/** Parameters and columns are converted as pg converts them, so that a `bigint` is a string here too. */
export function preparerFor(db: PGliteInterface): Prepare {
  const query = db.query.bind(db);
  const asText = (converters: object) =>
    Object.fromEntries(Object.keys(converters).map((type) => [type, String]));
  const { parsers, serializers } = Object(db);

  return (config) => {
    const values = (config.values ?? []).map((value) => {
      const encoded = pgUtils.prepareValue(value);
      return Buffer.isBuffer(encoded) ? `\\x${encoded.toString('hex')}` : encoded;
    });
    async function send(): Promise<pg.QueryResult> {
      const options = {
        rowMode: 'array',
        parsers: asText(parsers),
        serializers: asText(serializers),
      } as const;
      const {
        command = '',
        rowCount = null,
        fields,
        rows,
      } = await query<unknown[]>(config.text, values, options);
      const types = config.types ?? pg.types;
      const parse = (row: unknown[]) => {
        const columns = fields.map(({ name, dataTypeID }, at) => {
          return [name, row[at] === null ? null : types.getTypeParser(dataTypeID)(row[at])] as const;
        });
        return Object(config).rowMode === 'array'
          ? columns.map(([, value]) => value)
          : Object.fromEntries(columns);
      };
      return { command, rowCount, oid: 0, fields: fields as pg.FieldDef[], rows: rows.map(parse) };
    }
    return { text: config.text, send };
  };
}

/** What the fence takes for a connection of its own. */
export class PgliteConnection implements Connection {
  readonly queryTimeoutMs = Infinity;
  readonly #transactions: Transactions;
  readonly #prepare: Prepare;
  readonly #isForClaims: boolean;
  #transaction: Transaction | undefined;

  constructor(transactions: Transactions, prepare: Prepare, isForClaims: boolean) {
    this.#transactions = transactions;
    this.#prepare = prepare;
    this.#isForClaims = isForClaims;
  }

  get lost(): Error | undefined {
    return this.#transaction?.eviction;
  }

  async send({ before = [], statement, after = [], begins }: Exchange): Promise<Outcome> {
    let position: Progress['position'] = 'before';
    let stage: Progress['stage'] = 'encoding';
    const isImplicit = !begins && !this.#transaction && !this.#isForClaims;
    try {
      const prepared = this.#prepare(statement);
      stage = 'sent';
      if (isImplicit) this.#transaction = await this.#transactions.begin();
      for (const step of before) await this.#run(this.#prepare(step as pg.QueryConfig));
      position = 'statement';
      const result = await this.#run(prepared);
      position = 'after';
      for (const step of after) await this.#run(this.#prepare(step as pg.QueryConfig));
      if (isImplicit) await this.#end('commit');
      return { result };
    } catch (error) {
      if (isImplicit) await this.#end('rollback');
      // An evicted transaction is known not to have committed, wherever it had got to.
      return {
        error: error as Error,
        stage: Object(error).severity === 'FATAL' ? 'unsent' : stage,
        position,
      };
    }
  }

  release(): void {}

  async #run(statement: Statement<pg.QueryResult>): Promise<pg.QueryResult> {
    const { text } = statement;
    if (text === 'commit' || text === 'rollback') await this.#end(text);
    else if (text.startsWith('begin')) {
      // Each claim is one statement, and gets a transaction of its own.
      if (!this.#isForClaims) this.#transaction = await this.#transactions.begin(text);
    } else if (this.#transaction) return this.#transactions.send(this.#transaction, statement);
    else return this.#transactions.claim(statement);
    return NO_RESULT;
  }

  async #end(how: 'commit' | 'rollback'): Promise<void> {
    const transaction = this.#transaction;
    this.#transaction = undefined;
    if (transaction) await this.#transactions.end(transaction, how);
  }
}
