/// <reference lib="esnext.disposable" preserve="true" />
import type { Mode, TokenJson } from '../values/token.ts';
import type { Hold } from './hold.ts';

/** A fencing token and its lease. `await using` releases it at the end of the block. */
export interface Token extends TokenJson, AsyncDisposable {
  readonly mode: Mode;
  /** Aborts with a `LockLostError` when the lease ends for any reason, and no later than its expiry. */
  readonly signal: AbortSignal;
  /** How long the lease can still be counted on; 0 once it is over. */
  readonly remainingMs: number;
  /**
   * Makes the lease last at least `ttlMs` from now (default: its first length), within `maxHoldMs`.
   * Rejects with `LOCK_LOST` if it is over, or with `NO_QUORUM`, which leaves it as it was.
   */
  extend(ttlMs?: number): Promise<void>;
  /** Ends the lease. Resolves to whether a majority confirmed that it was still held. Never rejects. */
  release(): Promise<boolean>;
}

/** Its own properties are the token's JSON, and nothing else of the hold reaches the user. */
export class TokenHandle implements Token {
  readonly keys: readonly string[];
  readonly value: number;
  readonly owner: string;
  readonly #hold: Hold;

  constructor({ keys, value, owner, mode, permits, adoption }: TokenJson, hold: Hold) {
    this.keys = Object.freeze(keys);
    this.value = value;
    this.owner = owner;
    this.#hold = hold;
    if (mode === 'shared') Object.defineProperty(this, 'mode', { value: mode, enumerable: true });
    if (permits) Object.assign(this, { permits: Object.freeze(permits) });
    if (adoption !== undefined) Object.assign(this, { adoption });
  }

  /** A shared token has a property of its own in front of this one, so only its JSON says `mode`. */
  get mode(): Mode {
    return 'exclusive';
  }

  get signal(): AbortSignal {
    return this.#hold.signal;
  }

  get remainingMs(): number {
    return this.#hold.remainingMs;
  }

  extend(ttlMs?: number): Promise<void> {
    return this.#hold.extend(ttlMs);
  }

  release(): Promise<boolean> {
    return this.#hold.release();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#hold.release();
  }
}
