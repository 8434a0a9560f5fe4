import type pg from 'pg';
import { InvalidArgumentError, NotInTransactionError } from '../errors.ts';
import type { Exchange, Outcome } from './connection.ts';
import {
  isNative,
  onBytes,
  onStatus,
  Pipeline,
  processIdOf,
  queryTimeoutOf,
  sever,
  wasMangled,
} from './pg-internals.ts';
import type { Backend, Probe } from './probe.ts';
import { requestSize } from './request-size.ts';
import type { Watched } from './watchdog.ts';

const SLOWEST_UPLOAD_BYTES_PER_MS = 50;
const READ_PID = { text: 'select pg_catalog.pg_backend_pid()' };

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
  /** The backend of its latest transaction block. */
  #backendPid: number | undefined;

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

  get backend(): Backend {
    const exchange = this.#inFlight?.exchange;
    // Once a commit has got through, a pooler lends the backend to others.
    const pinnedPid = exchange?.continues && !exchange.after ? this.#backendPid : undefined;
    return { pid: pinnedPid ?? processIdOf(this.#client), isCertain: pinnedPid !== undefined };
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
    if (!this.#inFlight) return true;
    const { exchange, pipeline } = this.#inFlight;
    const steps = [...(exchange.before ?? []), ...(exchange.after ?? [])];
    return probe.isRunning(this.backend, [pipeline.sentText, ...steps.map(({ text }) => text)]);
  }

  send(exchange: Exchange): Promise<Outcome> {
    if (this.#isDirect || exchange.continues) return this.#send(exchange);
    if (exchange.statement.name) return this.#sendNamed(exchange);
    // Behind a pooler each transaction has another backend, which the watchdog may have to find.
    const leavesBlockOpen = exchange.begins && !exchange.after;
    return this.#send(leavesBlockOpen ? { ...exchange, after: [READ_PID] } : exchange);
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
   * that does not track names, stand for another client's statement.
   */
  async #sendNamed(exchange: Exchange): Promise<Outcome> {
    if (this.#isDirect === undefined) {
      const outcome = await this.#send({ statement: { text: 'select' }, after: [READ_PID] });
      if ('error' in outcome) return { error: outcome.error, stage: 'unsent', position: 'before' };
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
      if (pipeline.lastStepValue && exchange.after?.at(-1) === READ_PID)
        this.#learnPid(pipeline.lastStepValue);
      const isMangled = 'error' in outcome && outcome.stage === 'unsent' && wasMangled(outcome.error);
      if (avoidsWrappers || !isMangled) return resolve(outcome);
      this.#avoidsWrappers = true;
      this.#start(exchange, resolve);
    });
    this.#inFlight = { exchange, pipeline };
    if (avoidsWrappers) pipeline.sendPastWrappers();
    else pipeline.send();
  }

  /** A pooler gives itself away by telling its clients pids of its own making. */
  #learnPid(text: string): void {
    this.#backendPid = Number(text);
    this.#isDirect = this.#backendPid === processIdOf(this.#client);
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
