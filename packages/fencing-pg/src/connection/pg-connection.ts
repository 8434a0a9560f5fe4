import { randomInt } from 'node:crypto';
import type pg from 'pg';
import { FenceUnavailableError, InvalidArgumentError, NotInTransactionError } from '../errors.ts';
import type { Exchange, Outcome, Step } from './connection.ts';
import { isNative, onBytes, onStatus, processIdOf, queryTimeoutOf, sever } from './pg-internals/client.ts';
import { Pipeline, wasMangled } from './pg-internals/pipeline.ts';
import type { Backend, Probe } from './probe.ts';
import { requestSize } from './request-size.ts';
import type { Watched } from './watchdog.ts';

const SLOWEST_UPLOAD_BYTES_PER_MS = 50;
const MARK_BACKEND =
  'select pg_catalog.pg_backend_pid(), pg_catalog.pg_try_advisory_xact_lock_shared($1::int, $2::int)';
const MAX_INT = 2 ** 31 - 1;

/** What the fence knows of one pg client, for as long as that lives. */
export class PgConnection implements Watched {
  static readonly #byClient = new WeakMap<pg.ClientBase, PgConnection>();
  lost: Error | undefined;
  hasHeard = false;
  readonly #client: pg.ClientBase;
  #inFlight: { exchange: Exchange; pipeline: Pipeline } | undefined;
  #sentAt = 0;
  #status = 'I';
  /** Whether the transaction block that the fence last began is still the open one. */
  #isInOwnBlock = false;
  /** A wrapper of `client.query` has rebuilt a query from its text, which cannot run. */
  #avoidsWrappers = false;
  /** Whether it leads to Postgres itself, and not to a pooler. Its first transaction tells. */
  #isDirect: boolean | undefined;
  /**
   * Behind a pooler each transaction has another backend. So that the watchdog can find it, the transaction
   * takes an advisory lock on these two numbers, which nobody else uses.
   */
  readonly #mark = [randomInt(MAX_INT), randomInt(MAX_INT)];
  readonly #markStep: Step = {
    text: MARK_BACKEND,
    values: this.#mark.map(String),
    // A pooler gives itself away by telling its clients pids of its own making.
    onRow: ([pid]) => {
      this.#isDirect = Number(pid) === processIdOf(this.#client);
    },
  };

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
    return PgConnection.#byClient.getOrInsertComputed(client, () => new PgConnection(client));
  }

  get isDirect(): boolean {
    return this.#isDirect === true;
  }

  get backend(): Backend {
    const sentAt = this.#sentAt;
    return this.#isDirect ? { pid: processIdOf(this.#client), sentAt } : { mark: this.#mark, sentAt };
  }

  get queryTimeoutMs(): number {
    return queryTimeoutOf(this.#client);
  }

  get isAwaited(): boolean {
    return this.#inFlight !== undefined;
  }

  get uploadMs(): number {
    return this.#inFlight ? requestSize(this.#inFlight.exchange) / SLOWEST_UPLOAD_BYTES_PER_MS : 0;
  }

  async isWorking(probe: Probe): Promise<boolean> {
    return !this.#inFlight || probe.isRunning(this.backend);
  }

  send(exchange: Exchange): Promise<Outcome> {
    if (this.#isDirect || exchange.continues) return this.#send(exchange);
    if (exchange.statement.name) return this.#sendNamed(exchange);
    return this.#send(this.#marked(exchange));
  }

  /** Fails the exchange in flight, and closes the connection. */
  abandon(reason: Error): void {
    this.lost ??= reason;
    this.#inFlight?.pipeline.settle(reason);
    sever(this.#client);
  }

  /** A statement without steps, such as the ROLLBACK of a failed transaction, is quick and must go alone. */
  #marked(exchange: Exchange): Exchange {
    const before = exchange.before?.toSpliced(exchange.begins ? 1 : 0, 0, this.#markStep);
    return { ...exchange, before };
  }

  #send(exchange: Exchange): Promise<Outcome> {
    this.#sentAt = performance.now();
    return new Promise((resolve) => this.#start(exchange, resolve));
  }

  /**
   * Behind a pooler the name is dropped. On the next server connection it may be unknown, or, with a pooler
   * that does not track names, stand for another client's statement.
   */
  async #sendNamed(exchange: Exchange): Promise<Outcome> {
    if (this.#isDirect === undefined) {
      const outcome = await this.#send({ before: [this.#markStep], statement: { text: 'select' } });
      if ('error' in outcome) return { error: outcome.error, stage: 'unsent', position: 'before' };
    }
    if (this.#isDirect) return this.#send(exchange);
    return this.#send(this.#marked({ ...exchange, statement: { ...exchange.statement, name: undefined } }));
  }

  #start(exchange: Exchange, resolve: (outcome: Outcome) => void): void {
    const avoidsWrappers = this.#avoidsWrappers;
    const timer = avoidsWrappers ? this.#startQueryTimeout(exchange) : undefined;
    const objection = () => this.#objectionTo(exchange);
    const pipeline = new Pipeline(this.#client, exchange, objection, (outcome) => {
      clearTimeout(timer);
      this.#inFlight = undefined;
      if (exchange.begins) this.#isInOwnBlock = 'result' in outcome && this.#status === 'T';
      const isMangled = 'error' in outcome && outcome.stage === 'unsent' && wasMangled(outcome.error);
      if (avoidsWrappers || !isMangled) return resolve(outcome);
      this.#avoidsWrappers = true;
      this.#start(exchange, resolve);
    });
    this.#inFlight = { exchange, pipeline };
    if (avoidsWrappers) pipeline.sendPastWrappers();
    else pipeline.send();
  }

  /** An exchange must run in the transaction that it was meant for, and in nobody else's. */
  #objectionTo({ continues, before }: Exchange): Error | undefined {
    if (continues) return this.#isInOwnBlock ? undefined : blockWasEnded();
    // Without steps it is a ROLLBACK or a mere question, and commits nothing.
    if (this.#status === 'I' || !before) return undefined;
    this.lost ??= new Error(
      'a connection was put back in the pool inside a transaction, which has now been rolled back. ' +
        'Commit or roll back before you release a client.',
    );
    return new FenceUnavailableError(this.lost);
  }

  #startQueryTimeout({ statement }: Exchange): NodeJS.Timeout | undefined {
    const timeoutMs = (statement as { query_timeout?: number }).query_timeout || this.queryTimeoutMs;
    if (timeoutMs === Infinity) return undefined;
    return setTimeout(() => this.abandon(new Error('Query read timeout')), timeoutMs);
  }
}

function blockWasEnded(): NotInTransactionError {
  return new NotInTransactionError(
    "Something else that uses this connection, such as a wrapper of pg's query method, has ended the " +
      'guarded transaction. The statement was not sent.',
  );
}
