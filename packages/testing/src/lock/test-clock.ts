import { scheduler } from 'node:timers/promises';
import { type Clock, MAX_TIMER_MS, type Timer } from '#lock/internal';

/** The line sorts callers by the microsecond, so even while faked time stands still, readings differ by one. */
const STEP_MS = 0.001;
/** After this many flushes in a row the event loop gets a turn, or a loop of locks would starve it. */
const FLUSHES_PER_TURN = 100;

/** A real turn of the event loop. No fake timers replace this one. */
const nextTurn = (): Promise<void> => scheduler.yield();

/** Resolves once the lockers have acted on all that they have been told. The first turn may be a flush's. */
export const settle = (): Promise<void> => nextTurn().then(nextTurn);

interface Pending {
  readonly dueMs: number;
  readonly callback: () => void;
  readonly isBackground: boolean;
  clear?: () => void;
}

/** Follows the global timers, real or fake. When a test switches between them, time goes on from where it was. */
export class TestClock implements Clock {
  readonly originMs = Date.now();
  readonly #pending = new Set<Pending>();
  #setTimeout = setTimeout;
  #offsetMs = -performance.now();
  #nowMs = 0;
  #flushes = 0;

  nowMs(): number {
    if (this.#setTimeout !== setTimeout) this.#followSwitch();
    this.#nowMs = Math.max(this.#nowMs + STEP_MS, performance.now() + this.#offsetMs);
    return this.#nowMs;
  }

  wallMs(): number {
    return Math.floor(this.originMs + this.nowMs());
  }

  after(askedMs: number, callback: () => void, kind?: 'background'): Timer {
    const delayMs = Math.min(askedMs, MAX_TIMER_MS);
    const pending: Pending = { dueMs: this.nowMs() + delayMs, callback, isBackground: kind === 'background' };
    this.#pending.add(pending);
    this.#arm(pending, delayMs);
    return { cancel: () => this.#remove(pending) };
  }

  /** Uses no timer, so that an awaited call settles while faked time stands still. */
  soon(callback: () => void): void {
    if (this.#flushes++ === 0) {
      nextTurn().then(() => {
        this.#flushes = 0;
      });
    }
    (this.#flushes > FLUSHES_PER_TURN ? nextTurn() : Promise.resolve()).then(callback);
  }

  #arm(pending: Pending, delayMs: number): void {
    const clear = clearTimeout;
    const timeout = setTimeout(() => this.#ring(pending), Math.ceil(delayMs));
    if (pending.isBackground) timeout.unref?.();
    pending.clear = () => clear(timeout);
  }

  #ring(pending: Pending): void {
    if (this.#setTimeout !== setTimeout) {
      this.#followSwitch();
      return;
    }
    this.#pending.delete(pending);
    // A test may fake the timers and leave `performance` alone.
    this.#nowMs = Math.max(this.#nowMs, pending.dueMs);
    pending.callback();
  }

  #remove(pending: Pending): void {
    pending.clear?.();
    this.#pending.delete(pending);
  }

  #followSwitch(): void {
    this.#setTimeout = setTimeout;
    this.#offsetMs = this.#nowMs - performance.now();
    for (const pending of this.#pending) {
      pending.clear?.();
      this.#arm(pending, Math.max(0, pending.dueMs - this.#nowMs));
    }
  }
}
