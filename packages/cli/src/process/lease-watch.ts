import type { Token } from '#lock';
import { failure } from '../exit.ts';
import { leaseIsOver } from '../messages.ts';
import { monotonicMs } from './clock.ts';
import type { Job } from './job.ts';

export interface Limits {
  readonly ttlMs: number;
  readonly maxHoldMs: number;
  readonly killAfterMs: number;
}

/** How long before the lease's end SIGKILL is sent, so that the job has gone by then. */
const KILL_MARGIN_MS = 250;

/**
 * Keeps a job's deadline just short of the lease's end, and says when the job must begin to stop.
 * A lease is renewed once a third of it is used. The second third is for retries, and the last is the job's.
 */
export class LeaseWatch implements Disposable {
  readonly #controller = new AbortController();
  /** Aborts, with the error to report, when the lease is lost or is about to end. */
  readonly signal: AbortSignal = this.#controller.signal;
  readonly #token: Token;
  readonly #job: Job;
  readonly #limits: Limits;
  readonly #marginMs: number;
  readonly #startedAtMs = monotonicMs();
  readonly #timer: NodeJS.Timeout;
  #deadlineMs = -Infinity;

  constructor(token: Token, job: Job, limits: Limits) {
    this.#token = token;
    this.#job = job;
    this.#limits = limits;
    this.#marginMs = Math.min(KILL_MARGIN_MS, limits.ttlMs / 20);
    this.#timer = setInterval(() => this.check(), this.#marginMs / 2);
    token.signal.addEventListener('abort', () => this.check());
    this.check();
  }

  check(): void {
    const nowMs = monotonicMs();
    const { remainingMs, signal } = this.#token;
    // The deadline only moves forward. After a forced release, the job keeps the time that it had to stop in.
    const deadlineMs = nowMs + remainingMs - this.#marginMs;
    if (remainingMs > 0 && deadlineMs > this.#deadlineMs + this.#marginMs) {
      this.#deadlineMs = deadlineMs;
      this.#job.setDeadline(deadlineMs);
    }

    const { ttlMs, killAfterMs } = this.#limits;
    if (signal.aborted) this.#controller.abort(signal.reason);
    else if (remainingMs <= Math.min(ttlMs / 3, killAfterMs + 2 * this.#marginMs)) {
      this.#controller.abort(this.#endingError(nowMs));
    }
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
  }

  #endingError(nowMs: number): Error {
    const { ttlMs, maxHoldMs } = this.#limits;
    // In the last stretch before --max-hold, renewals have nothing to add.
    const isAtMaxHold = nowMs - this.#startedAtMs + ttlMs >= maxHoldMs;
    const cause = isAtMaxHold
      ? 'it was about to reach --max-hold'
      : 'no majority of nodes renewed it in time';
    return failure('LOCK_LOST', leaseIsOver(this.#token.keys, cause));
  }
}
