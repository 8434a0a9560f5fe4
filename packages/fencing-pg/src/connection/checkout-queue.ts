import type pg from 'pg';

export interface Waiter {
  /** When it began to wait, on the `performance.now()` clock. */
  readonly arrivedAt: number;
  serve(client: pg.PoolClient): void;
}

/** Told why a request failed, and when it was made. */
type OnFailure = (error: unknown, requestedAt: number) => void;

/**
 * Those who wait for one pool, oldest first. A pool's own queue cannot be left, so a request whose waiter
 * has gone serves the next one, and none pile up on a pool that is stuck.
 */
export class CheckoutQueue<Member extends Waiter> {
  readonly pool: pg.Pool;
  readonly waiters = new Set<Member>();
  /** How long ago the pool last handed a connection to anybody. Its owner keeps this time. */
  stalledMs = 0;
  readonly #onFailure: OnFailure;
  #requests = 0;

  constructor(pool: pg.Pool, onFailure: OnFailure) {
    this.pool = pool;
    this.#onFailure = onFailure;
  }

  /** Whether a request would be served without anybody giving a connection back. */
  get hasRoom(): boolean {
    const { idleCount, totalCount, waitingCount, options } = this.pool;
    return idleCount + options.max - totalCount > waitingCount;
  }

  /** Whether there are more waiters than requests on their behalf. */
  get isShort(): boolean {
    return this.waiters.size > this.#requests;
  }

  add(waiter: Member): void {
    if (this.waiters.has(waiter)) return;
    this.waiters.add(waiter);
    // With room, an earlier request is an attempt to connect, which may hang.
    if (this.isShort || this.hasRoom) void this.request();
  }

  async request(): Promise<void> {
    let client: pg.PoolClient;
    const requestedAt = performance.now();
    this.#requests++;
    try {
      client = await this.pool.connect();
    } catch (error) {
      this.#requests--;
      return this.#onFailure(error, requestedAt);
    }
    this.#requests--;
    const [oldest] = this.waiters;
    if (oldest) oldest.serve(client);
    else client.release();
  }
}
