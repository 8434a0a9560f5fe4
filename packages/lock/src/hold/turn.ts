import { LockLostError, type LossReason } from '../errors.ts';
import { onAbort } from '../toolkit/on-abort.ts';
import type { Hold } from './hold.ts';
import { type Token, TokenHandle } from './token.ts';

/** A nested call's use of its enclosing section's token. Releasing it only lets the next nested call in. */
export class Turn implements Hold {
  readonly token: Token;
  hasWork = false;
  readonly #outer: Hold;
  readonly #onEnd: () => void;
  #hasEnded = false;
  #controller: AbortController | undefined;
  #stopFollowing: (() => void) | undefined;

  constructor(outer: Hold, onEnd: () => void) {
    this.token = new TokenHandle(outer.token, this);
    this.#outer = outer;
    this.#onEnd = onEnd;
  }

  get signal(): AbortSignal {
    // Reading the outer one lets it notice an expiry.
    const { signal } = this.#outer;
    if (!this.#controller) {
      const controller = new AbortController();
      this.#controller = controller;
      if (signal.aborted) controller.abort(signal.reason);
      else if (this.#hasEnded) controller.abort(this.lossError());
      else this.#stopFollowing = onAbort(signal, () => controller.abort(signal.reason));
    }
    return this.#controller.signal;
  }

  get remainingMs(): number {
    return this.#hasEnded ? 0 : this.#outer.remainingMs;
  }

  get endReason(): LossReason | undefined {
    return this.#hasEnded ? 'released' : this.#outer.endReason;
  }

  extend(ttlMs?: number): Promise<void> {
    return this.#hasEnded ? Promise.reject(this.lossError()) : this.#outer.extend(ttlMs);
  }

  async release(): Promise<boolean> {
    if (this.#hasEnded) return false;
    this.#hasEnded = true;
    this.#stopFollowing?.();
    this.#controller?.abort(this.lossError());
    this.#onEnd();
    return this.#outer.endReason === undefined;
  }

  interrupt(reason: unknown): void {
    if (!this.signal.aborted) this.#controller?.abort(reason);
  }

  lossError(): LockLostError {
    return this.#hasEnded ? new LockLostError(this.token.keys, 'released') : this.#outer.lossError();
  }
}
