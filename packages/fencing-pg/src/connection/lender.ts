import type pg from 'pg';
import { CheckoutQueue, type Waiter } from './checkout-queue.ts';
import type { Borrower } from './connection.ts';
import { isSpare, sparePoolFor } from './own-pools.ts';
import { Patrol, TICK_MS } from './patrol.ts';
import { isFromServer } from './sqlstate.ts';

/** A pool that hands out nothing for this long may be held entirely by callers who wait for the fence. */
const STALL_MS = 1000;
/** For this long after a stall, the next one is not waited for. */
const WARY_MS = 5000;
/** How long no spare connection is opened after one could not be. */
const SPARE_RETRY_MS = 1000;
const GIVE_UP_MS = 60_000;
const SPARES_PER_BORROWER = 2;

interface Request extends Waiter {
  readonly borrower: Borrower;
  waitedMs: number;
  fail(error: unknown): void;
}

interface Spare {
  readonly queue: CheckoutQueue<Request>;
  retryAt: number;
}

/**
 * Finds connections: in the application's pool, or among a few spare ones when waiting for the pool could
 * be a deadlock. Each kind of borrower has its own spares, so that none waits for one who waits for it.
 */
export class Lender {
  readonly #main: CheckoutQueue<Request>;
  readonly #spares = new Map<Borrower, Spare>();
  readonly #patrol = new Patrol<Request>((requests) => this.#tick(requests));
  readonly #maxWaitingClaims: number;
  #waryUntil = 0;

  constructor(pool: pg.Pool, maxWaitingClaims: number) {
    this.#main = new CheckoutQueue(pool, (error, requestedAt) => this.#onPoolFailure(error, requestedAt));
    this.#maxWaitingClaims = maxWaitingClaims;
    pool.on('acquire', (client) => {
      if (!isSpare(client)) this.#main.stalledMs = 0;
    });
    // A pool has no event for its end, but it removes its connections then.
    pool.on('remove', () => {
      if (pool.ending) this.#onPoolEnded();
    });
  }

  borrow(borrower: Borrower): Promise<pg.PoolClient> {
    return new Promise((resolve, reject) => {
      const request: Request = {
        borrower,
        arrivedAt: performance.now(),
        waitedMs: 0,
        serve: (client) => {
          this.#forget(request);
          resolve(client);
        },
        fail: (error) => {
          this.#forget(request);
          reject(error);
        },
      };
      if (this.#main.pool.ending) return reject(poolEnded());
      const cannotWait = !this.#main.hasRoom && (borrower !== 0 || performance.now() < this.#waryUntil);
      this.#patrol.add(request);
      this.#main.add(request);
      if (cannotWait) this.#askSpare(request);
    });
  }

  /** Ends the spare connections once they are idle. New ones are opened when they are needed. */
  async endSpares(): Promise<void> {
    const spares = [...this.#spares.values()];
    this.#spares.clear();
    for (const { queue } of spares) queue.waiters.clear();
    await Promise.all(spares.map(({ queue }) => queue.pool.end()));
  }

  #tick(requests: ReadonlySet<Request>): void {
    const main = this.#main;
    if (main.pool.ending) this.#onPoolEnded();
    main.stalledMs += TICK_MS;
    for (const { queue } of this.#spares.values()) queue.stalledMs += TICK_MS;
    // An attempt to connect can hang for good, and must not keep anybody from an idle connection.
    if (main.waiters.size > 0 && main.pool.idleCount > 0) void main.request();

    for (const request of requests) {
      request.waitedMs += TICK_MS;
      const stalledMs = this.#stalledMs(request);
      if (stalledMs < STALL_MS) continue;
      this.#waryUntil = performance.now() + WARY_MS;
      const spare = this.#askSpare(request);
      if (Math.min(stalledMs, spare.queue.stalledMs) >= GIVE_UP_MS) {
        request.fail(new Error(`no connection became free in ${GIVE_UP_MS / 1000} s`));
      }
    }
  }

  /** How long the request has watched the pool hand out nothing. */
  #stalledMs(request: Request): number {
    return Math.min(request.waitedMs, this.#main.stalledMs);
  }

  #askSpare(request: Request): Spare {
    const spare = this.#spares.get(request.borrower) ?? this.#openSpare(request.borrower);
    if (spare.queue.pool.idleCount > 0 || performance.now() >= spare.retryAt) spare.queue.add(request);
    return spare;
  }

  #openSpare(borrower: Borrower): Spare {
    // Beside the claims that wait, there must be room for one batch and one eviction.
    const max = SPARES_PER_BORROWER + (borrower === 'claim' ? this.#maxWaitingClaims : 0);
    const pool = sparePoolFor(this.#main.pool, max);
    const spare: Spare = {
      queue: new CheckoutQueue(pool, (error) => this.#onSpareFailure(spare, error)),
      retryAt: 0,
    };
    pool.on('acquire', () => {
      spare.queue.stalledMs = 0;
    });
    this.#spares.set(borrower, spare);
    return spare;
  }

  #onPoolFailure(error: unknown, requestedAt: number): void {
    const [oldest] = this.#main.waiters;
    if (!oldest || !this.#main.isShort) return;
    // The request was made for somebody who has gone, so its timeout began before this waiter's wait did.
    if (requestedAt < oldest.arrivedAt) return void this.#main.request();
    if (this.#spares.get(oldest.borrower)?.queue.waiters.has(oldest)) this.#main.waiters.delete(oldest);
    else oldest.fail(error);
  }

  #onSpareFailure(spare: Spare, error: unknown): void {
    spare.retryAt = performance.now() + SPARE_RETRY_MS;
    for (const request of spare.queue.waiters) {
      spare.queue.waiters.delete(request);
      // A server that allows no further connection is up, and the pool's own may yet come free.
      const isHopeless = !isFromServer(error) && this.#stalledMs(request) >= STALL_MS;
      if (isHopeless || !this.#main.waiters.has(request)) request.fail(error);
    }
  }

  #onPoolEnded(): void {
    for (const { waiters } of [this.#main, ...Array.from(this.#spares.values(), ({ queue }) => queue)]) {
      for (const request of waiters) request.fail(poolEnded());
    }
    void this.endSpares();
  }

  #forget(request: Request): void {
    this.#patrol.delete(request);
    this.#main.waiters.delete(request);
    this.#spares.get(request.borrower)?.queue.waiters.delete(request);
  }
}

function poolEnded(): Error {
  return new Error('the pool has been ended');
}
