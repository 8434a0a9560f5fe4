import type pg from 'pg';
import { FenceError, InvalidArgumentError, NotInTransactionError } from '../errors.ts';
import type { Exchange, Outcome } from './connection.ts';
import { isNative, onBytes, onStatus, Pipeline, processIdOf, queryTimeoutOf, sever } from './pg-internals.ts';
import type { Watched } from './watchdog.ts';

/** What the fence knows of one pg client, for as long as that lives. */
export class PgConnection implements Watched {
  static readonly #byClient = new WeakMap<pg.ClientBase, PgConnection>();
  lost: Error | undefined;
  hasHeard = false;
  readonly #client: pg.ClientBase;
  #inFlight: { exchange: Exchange; pipeline: Pipeline } | undefined;
  #status = 'I';
  /** Whether the transaction block that the fence last began is still the open one. */
  #isInOwnBlock = false;
  /** A wrapper of `client.query` has rebuilt a query from its text, which cannot run. */
  #avoidsWrappers = false;
  /** Whether it leads to Postgres itself, and not to a pooler. Found out when it first matters. */
  #isDirect: boolean | undefined;

  private constructor(client: pg.ClientBase) {
    if (isNative(client)) throw new InvalidArgumentError('pool must be a pg.Pool, not one of pg.native.');
    this.#client = client;
    client.on('error', (error) => {
      this.lost ??= error;
    });
    onBytes(client, () => {
      this.hasHeard = true;
    });
    onStatus(client, (status) => {
      this.#status = status;
      if (status === 'I') this.#isInOwnBlock = false;
    });
  }

  static of(client: pg.ClientBase): PgConnection {
    let connection = PgConnection.#byClient.get(client);
    if (!connection) {
      connection = new PgConnection(client);
      PgConnection.#byClient.set(client, connection);
    }
    return connection;
  }

  get processId(): number {
    return processIdOf(this.#client);
  }

  get queryTimeoutMs(): number {
    return queryTimeoutOf(this.#client);
  }

  get awaited(): Exchange | undefined {
    if (!this.#inFlight) return undefined;
    const { exchange, pipeline } = this.#inFlight;
    return { ...exchange, statement: { ...exchange.statement, text: pipeline.sentText } };
  }

  send(exchange: Exchange): Promise<Outcome> {
    const mayDropName = exchange.statement.name && !exchange.continues && this.#isDirect !== true;
    return mayDropName ? this.#sendNamed(exchange) : this.#send(exchange);
  }

  /** Fails the exchange in flight, and closes the connection. */
  abandon(reason: Error): void {
    this.lost ??= reason;
    this.#inFlight?.pipeline.settle(reason);
    sever(this.#client);
  }

  #send(exchange: Exchange): Promise<Outcome> {
    return new Promise((resolve) => this.#start(exchange, resolve));
  }

  /**
   * Behind a pooler the name is dropped. On the next server connection it may be unknown, or, with a pooler
   * that does not track names, stand for another client's statement. A pooler gives itself away by its pids.
   */
  async #sendNamed(exchange: Exchange): Promise<Outcome> {
    if (this.#isDirect === undefined) {
      const statement = { text: 'select where pg_catalog.pg_backend_pid() = $1', values: [this.processId] };
      const outcome = await this.#send({ statement });
      if ('error' in outcome) return { error: outcome.error, stage: 'unsent', position: 'before' };
      this.#isDirect = outcome.result.rows.length > 0;
    }
    if (this.#isDirect) return this.#send(exchange);
    return this.#send({ ...exchange, statement: { ...exchange.statement, name: undefined } });
  }

  #start(exchange: Exchange, resolve: (outcome: Outcome) => void): void {
    const avoidsWrappers = this.#avoidsWrappers;
    const timer = avoidsWrappers ? this.#startQueryTimeout(exchange) : undefined;
    const objection = () => (exchange.continues && !this.#isInOwnBlock ? blockWasEnded() : undefined);
    const pipeline = new Pipeline(this.#client, exchange, objection, (outcome) => {
      clearTimeout(timer);
      this.#inFlight = undefined;
      if (exchange.begins) this.#isInOwnBlock = 'result' in outcome && this.#status === 'T';
      if (avoidsWrappers || this.lost || !wasNeverDelivered(outcome)) return resolve(outcome);
      this.#avoidsWrappers = true;
      this.#start(exchange, resolve);
    });
    this.#inFlight = { exchange, pipeline };
    if (avoidsWrappers) pipeline.sendPastWrappers();
    else pipeline.send();
  }

  #startQueryTimeout({ statement }: Exchange): NodeJS.Timeout | undefined {
    const timeoutMs = (statement as { query_timeout?: number }).query_timeout || this.queryTimeoutMs;
    if (timeoutMs === Infinity) return undefined;
    return setTimeout(() => this.abandon(new Error('Query read timeout')), timeoutMs);
  }
}

function wasNeverDelivered(outcome: Outcome): boolean {
  return 'error' in outcome && outcome.stage === 'unsent' && !(outcome.error instanceof FenceError);
}

function blockWasEnded(): NotInTransactionError {
  return new NotInTransactionError(
    "Something else that uses this connection, such as a wrapper of pg's query method, has ended the " +
      'guarded transaction. The statement was not sent.',
  );
}
