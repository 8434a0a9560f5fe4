import type pg from 'pg';
import type { Exchange, Outcome, Progress, Step } from '../connection.ts';
import { sqlstate } from '../sqlstate.ts';
import { Draft } from './draft.ts';
import { type Client, inside, type Query, type Wire } from './shapes.ts';

/**
 * Wrappers of `client.query`, such as tracers, are shown a statement with this at its end. Postgres parses
 * a whole text before it runs any of it, so nothing that they can make of it will run without the guard.
 */
const SEAL = '\n; sent by fenced-redlock';
const MISPLACED = new Error('the query was submitted twice, or to another connection');
const SYNTAX_ERROR = '42601';
const REFUSED_COPY = /^Custom query classes .* pipeline mode/;

/** Whether an unsent pipeline failed because a wrapper had made something else of it, or sent it elsewhere. */
export function wasMangled(error: Error): boolean {
  return error === MISPLACED || sqlstate(error) === SYNTAX_ERROR || REFUSED_COPY.test(error.message);
}

/**
 * Writes a whole exchange before a single Sync. Separate pg queries each get their own Sync, after which
 * Postgres would run the write although the guard had failed. A pg Query that no wrapper ever sees does
 * the statement's part, so parameters and results are those of `pool.query`.
 */
export class Pipeline implements Progress {
  stage: Progress['stage'] = 'unsent';
  readonly #client: Client;
  readonly #exchange: Exchange;
  readonly #query: Query;
  readonly #objection: () => Error | undefined;
  #onOutcome: ((outcome: Outcome) => void) | undefined;
  /** What pg was handed: the envelope, or a wrapper's copy of it. */
  #delivered: Pick<Query, 'callback'> | undefined;
  /** What ended it. pg reports a row parser's earlier error in its place. */
  #failure: Error | undefined;
  #completed = 0;

  /** `objection` is asked at the last moment before anything is written. */
  constructor(
    client: pg.ClientBase,
    exchange: Exchange,
    objection: () => Error | undefined,
    onOutcome: (outcome: Outcome) => void,
  ) {
    const { text, values, name, types, rowMode } = exchange.statement as pg.QueryArrayConfig;
    this.#client = inside(client);
    this.#exchange = exchange;
    this.#objection = objection;
    this.#onOutcome = onOutcome;
    // pg is slow to copy a config object.
    const config = name || types || rowMode ? { text, name, types, rowMode } : text;
    this.#query = new this.#client.constructor.Query(config, values, (error, result) =>
      this.#delivered?.callback(error, result),
    );
    this.#query.binary = this.#client.binary;
    this.#query._result._types ??= this.#client._types;
    // The simple protocol would accept `COMMIT; UPDATE …`, which sheds the guard.
    this.#query.requiresPreparation = () => true;
  }

  get position(): Progress['position'] {
    const stepsBefore = this.#exchange.before?.length ?? 0;
    if (this.#completed < stepsBefore) return 'before';
    return this.#completed === stepsBefore ? 'statement' : 'after';
  }

  /** Sends it through `client.query`, and so through whatever wraps that. */
  send(): void {
    try {
      const returned = this.#client.query(this.#envelope());
      if (returned instanceof Promise) returned.catch((error) => this.settle(error));
    } catch (error) {
      this.settle(error as Error);
    }
  }

  /** Puts it in pg's queue itself. pg's `query_timeout` does not apply there. */
  sendPastWrappers(): void {
    const client = this.#client;
    if (client._queryable) (client._queryQueue ?? client.queryQueue).push(this.#envelope());
    else this.settle(new Error('the connection has been closed'));
    client._pulseQueryQueue();
  }

  /** Reports the outcome, once. An exchange that is unsent by then stays so. */
  settle(error?: Error | null, result?: pg.QueryResult): void {
    const onOutcome = this.#onOutcome;
    this.#onOutcome = undefined;
    const { name } = this.#exchange.statement;
    if (name && this.stage !== 'unsent') {
      this.#client.connection.off('parseComplete', this.#onParsed);
      delete this.#client.connection.submittedNamedStatements?.[name];
    }
    if (error) onOutcome?.({ error: this.#failure ?? error, stage: this.stage, position: this.position });
    else onOutcome?.({ result: result as pg.QueryResult });
  }

  /** Its methods are its own properties, and hold no state, so that a copy or a proxy works as well. */
  #envelope(): object {
    const pipeline = this;
    const query = this.#query;
    const { text, values, query_timeout } = this.#exchange.statement as Step & { query_timeout?: number };
    // A pipelining client accepts only instances of its Query.
    const envelope = Object.create(this.#client.constructor.Query.prototype);
    envelope.text = text + SEAL;
    envelope.values = values;
    envelope.query_timeout = query_timeout;
    envelope.callback = (error?: Error, result?: pg.QueryResult) => {
      this.settle(error, result);
      envelope.emit('end', result);
    };
    envelope.submit = function (this: Query, wire: Wire) {
      return pipeline.#submit(this, wire);
    };
    envelope.handleError = function (this: Query, error: Error, wire: Wire) {
      if (error === MISPLACED && pipeline.stage !== 'unsent') return;
      pipeline.#delivered ??= this;
      pipeline.#failure = error;
      query.handleError(error, wire);
    };
    envelope.handleRowDescription = (message: unknown) => query.handleRowDescription(message);
    envelope.handleDataRow = (message: { fields: string[] }) => {
      if (this.position === 'statement') query.handleDataRow(message);
      else this.#exchange.before?.[this.#completed]?.onRow?.(message.fields);
    };
    envelope.handleCommandComplete = (message: unknown, wire: Wire) => {
      if (this.position === 'statement') query.handleCommandComplete(message, wire);
      this.#completed++;
    };
    envelope.handleEmptyQuery = () => this.#completed++;
    envelope.handleCopyData = () => {};
    envelope.handleCopyInResponse = (wire: Wire) => {
      // pg refuses COPY FROM STDIN, but Postgres ignored the first Sync and would wait for another.
      query.handleCopyInResponse(wire);
      wire.sync();
    };
    envelope.handleReadyForQuery = (wire: Wire) => {
      this.stage = 'finished';
      query.handleReadyForQuery(wire);
    };
    return envelope;
  }

  #submit(delivered: Query, wire: Wire): Error | null {
    if (this.stage !== 'unsent' || !this.#onOutcome || wire !== this.#client.connection) return MISPLACED;
    const objection = this.#objection();
    if (objection) return objection;
    this.stage = 'encoding';
    this.#delivered = delivered;
    wire.stream.cork?.();
    try {
      const { name, text } = this.#exchange.statement;
      if (name) {
        wire.on('parseComplete', this.#onParsed);
      } else if (delivered.text !== text + SEAL && delivered.text.includes(text + SEAL)) {
        // Keep the comments that a tracer has put around the statement.
        this.#query.text = delivered.text.replace(text + SEAL, () => text);
      }
      this.#write(new Draft(this.#query, wire), wire);
      return null;
    } catch (error) {
      return error as Error;
    } finally {
      wire.stream.uncork?.();
    }
  }

  #write(statement: Draft, wire: Wire): void {
    this.stage = 'writing';
    writeSteps(wire, this.#exchange.before);
    statement.writeTo(wire);
    writeSteps(wire, this.#exchange.after);
    wire.sync();
    this.stage = 'sent';
  }

  /** Left to itself, pg would take an earlier step's ParseComplete to mean that the statement is prepared. */
  readonly #onParsed = () => {
    const { name, text } = this.#exchange.statement;
    if (name && this.position === 'statement') this.#client.connection.parsedStatements[name] = text;
  };
}

/** Unnamed statements only: named ones do not survive every pooler. */
function writeSteps(wire: Wire, steps: readonly Step[] = []): void {
  for (const step of steps) {
    wire.parse(step);
    wire.bind(step);
    wire.execute({});
  }
}
