import type pg from 'pg';
import type { FencingToken } from '../token.ts';
import { AwaitedGuard } from './awaited-guard.ts';
import type { Borrower, Connection, ConnectionPool, Exchange } from './connection.ts';
import { crashProofPool } from './crash-proof.ts';
import { Lender } from './lender.ts';
import { connectBeside } from './own-pools.ts';
import { PgConnection } from './pg-connection.ts';
import { isNative, sever } from './pg-internals/client.ts';
import { noteCopyOf } from './pg-internals/intercept.ts';
import { PROBE_TIMEOUT_MS, Probe } from './probe.ts';
import { isFromServer } from './sqlstate.ts';
import { Watchdog } from './watchdog.ts';

/** A pg pool, on which no call waits without bound for a connection or for a dead one's reply. */
export class PgPool implements ConnectionPool {
  static readonly #byPool = new WeakMap<pg.Pool, PgPool>();
  readonly maxWaitingClaims: number;
  readonly #pool: pg.Pool;
  readonly #lender: Lender;
  readonly #watchdog = new Watchdog(
    () => this.#openProbe(),
    () => {
      this.#openedSinceDeath = new WeakSet();
    },
  );
  /** What silences one connection, such as a failover, has usually silenced its elders too. */
  #openedSinceDeath: WeakSet<pg.ClientBase> | undefined;

  private constructor(pool: pg.Pool) {
    this.#pool = pool;
    // With one batch, they take no more than half of the pool.
    this.maxWaitingClaims = Math.max(0, Math.floor(pool.options.max / 2) - 1);
    this.#lender = new Lender(pool, this.maxWaitingClaims);
    crashProofPool(pool);
    noteCopyOf(pool);
    // Following a client from its first use shows whether it comes back inside a transaction.
    pool.on('acquire', (client) => isNative(client) || PgConnection.of(client));
    pool.on('connect', (client) => this.#openedSinceDeath?.add(client));
  }

  static of(pool: pg.Pool): PgPool {
    return PgPool.#byPool.getOrInsertComputed(pool, () => new PgPool(pool));
  }

  async checkOut(borrower: Borrower): Promise<Connection> {
    let client = await this.#lender.borrow(borrower);
    while (this.#openedSinceDeath?.has(client) === false) {
      sever(client);
      client.release(true);
      client = await this.#lender.borrow(borrower);
    }
    try {
      return new WatchedConnection(client, this.#watchdog);
    } catch (error) {
      client.release();
      throw error;
    }
  }

  superviseGuard(token: FencingToken, guarding: Promise<void>): Promise<void> {
    return new Promise((resolve, reject) => {
      const guard = new AwaitedGuard(token, (error) => {
        this.#watchdog.unwatch(guard);
        reject(error);
      });
      this.#watchdog.watch(guard);
      guarding.then(resolve, reject).then(() => this.#watchdog.unwatch(guard));
    });
  }

  endSpares(): Promise<void> {
    return this.#lender.endSpares();
  }

  /** On a new connection if possible, since the pool's own may all be silent. */
  async #openProbe(): Promise<Probe> {
    try {
      const client = await connectBeside(this.#pool, PROBE_TIMEOUT_MS);
      return new Probe(client, () => void client.end(() => {}));
    } catch (error) {
      if (!isFromServer(error) || this.#pool.idleCount <= this.#pool.waitingCount) throw error;
      const client = await this.#pool.connect();
      return new Probe(client, () => client.release(PgConnection.of(client).lost));
    }
  }
}

class WatchedConnection implements Connection {
  readonly #client: pg.PoolClient;
  readonly #connection: PgConnection;
  readonly #watchdog: Watchdog;

  constructor(client: pg.PoolClient, watchdog: Watchdog) {
    this.#client = client;
    this.#connection = PgConnection.of(client);
    this.#watchdog = watchdog;
    watchdog.watch(this.#connection);
  }

  get lost() {
    return this.#connection.lost;
  }

  get queryTimeoutMs() {
    return this.#connection.queryTimeoutMs;
  }

  send(exchange: Exchange) {
    return this.#connection.send(exchange);
  }

  release(discard: boolean): void {
    this.#watchdog.unwatch(this.#connection);
    this.#client.release(discard);
  }
}
