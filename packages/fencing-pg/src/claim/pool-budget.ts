import type { ConnectionPool } from '../connection/connection.ts';

/**
 * How much of a pool its claims may tie up. Besides one batch and one eviction, both brief, they
 * hold a fixed number of connections, however many keys are blocked.
 */
export class PoolBudget {
  static readonly #byPool = new WeakMap<ConnectionPool, PoolBudget>();
  #free: number;
  #lastEviction: Promise<unknown> = Promise.resolve();

  private constructor(free: number) {
    this.#free = free;
  }

  /** Fences that share a pool share its budget. */
  static of(pool: ConnectionPool): PoolBudget {
    return PoolBudget.#byPool.getOrInsertComputed(pool, () => new PoolBudget(pool.maxWaitingClaims));
  }

  /** Takes the right to hold a connection for a long wait, if there is one left. */
  take(): boolean {
    if (this.#free <= 0) return false;
    this.#free--;
    return true;
  }

  giveBack(): void {
    this.#free++;
  }

  /** Runs evictions that have no connection of their own one after another. */
  inTurn<T>(evict: () => Promise<T>): Promise<T> {
    const result = this.#lastEviction.then(evict);
    this.#lastEviction = result.catch(() => {});
    return result;
  }
}
