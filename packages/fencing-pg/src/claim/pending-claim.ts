import { checkDuration, checkOptions, invalid } from '../arguments.ts';
import { publishEviction } from '../diagnostics.ts';
import { type FenceBusyError, FenceError, FenceUnavailableError } from '../errors.ts';
import type { FencingToken } from '../token.ts';
import { onAbort } from './on-abort.ts';

const DEFAULT_TIMEOUT_MS = 10_000;
/** The longest that Node's timers and Postgres's timeouts can be, less room for what is added to it. */
const MAX_TIMEOUT_MS = 2 ** 31 - 2 ** 16;
/** Node's timers can fire this much early, and Postgres must have stopped by then. */
const TIMER_SLACK_MS = 2;
/** How long an eviction has to reach Postgres. Each one that comes too late doubles it. */
const FIRST_EVICTION_WINDOW_MS = 200;

/** The limits of one claim. */
export interface ClaimOptions {
  /** The claim settles within this time, and ends no backend after it. Default: 10 s. */
  timeoutMs?: number;
  /** Rejects the claim with the signal's reason. It ends no backend once it has rejected. */
  signal?: AbortSignal;
}

/** A claim in progress. It settles by its deadline, whatever the work on its behalf is stuck in. */
export class PendingClaim {
  readonly token: FencingToken;
  readonly promise: Promise<void>;
  /** On the `performance.now()` clock, as are the other times here. */
  readonly deadline: number;
  /** When Postgres is to stop working on it. */
  readonly giveUpAt: number;
  /** When older holders' transactions have had their grace. */
  readonly evictAt: number;
  /** Who was last found in the way, for the error at the deadline. */
  busy: FenceBusyError | undefined;
  /** Called when it stops, by whatever queue the claim is in. */
  leaveQueue: (() => void) | undefined;
  readonly #onStop: (claim: PendingClaim) => void;
  readonly #timer: NodeJS.Timeout;
  readonly #stopListening: (() => void) | undefined;
  #resolve!: () => void;
  #reject!: (reason: unknown) => void;
  #isStopped = false;
  #evictionWindowMs = FIRST_EVICTION_WINDOW_MS;
  /** Until when an eviction that has been sent, and not answered, can take effect. */
  #mayEvictUntil = 0;
  #evictedPids: readonly number[] = [];

  constructor(
    token: FencingToken,
    options: ClaimOptions,
    graceMs: number,
    onStop: (claim: PendingClaim) => void,
  ) {
    checkOptions('options', options, ['timeoutMs', 'signal']);
    const { signal, timeoutMs: asked = DEFAULT_TIMEOUT_MS } = options;
    const timeoutMs = Math.min(checkDuration('timeoutMs', asked), MAX_TIMEOUT_MS);
    if (signal !== undefined && !(signal instanceof AbortSignal))
      throw invalid('signal', 'an AbortSignal', signal);
    signal?.throwIfAborted();

    const now = performance.now();
    this.token = token;
    this.deadline = now + timeoutMs;
    this.giveUpAt = this.deadline - TIMER_SLACK_MS;
    // A short claim still leaves itself half of its time to get past a frozen holder.
    this.evictAt = graceMs === Infinity ? Infinity : now + Math.min(graceMs, timeoutMs / 2);
    this.promise = new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
    });
    this.#onStop = onStop;
    const expire = () => {
      this.fail(this.busy ?? new Error(`no free connection or no answer within ${Math.round(timeoutMs)} ms`));
    };
    // After a blocked event loop, timers run before sockets are read, and the reply may be waiting in one.
    this.#timer = setTimeout(() => setImmediate(expire), Math.floor(timeoutMs));
    this.#stopListening = signal && onAbort(signal, () => this.cancel(signal.reason));
  }

  /** Whether anything may still be sent for it. After a pause, the timer is late and the clock is not. */
  get live(): boolean {
    return !this.#isStopped && performance.now() < this.deadline;
  }

  /**
   * Sends an eviction that Postgres must ignore after the given time. One that is on its way cannot be
   * called back, so that time is near, and a claim that is cancelled meanwhile rejects only after it.
   */
  async evict(send: (notAfter: number) => Promise<void>): Promise<void> {
    const notAfter = Math.min(this.giveUpAt, performance.now() + this.#evictionWindowMs);
    this.#mayEvictUntil = notAfter;
    await send(notAfter);
    this.#mayEvictUntil = 0;
    if (performance.now() > notAfter) this.#evictionWindowMs *= 2;
  }

  /** Publishes each backend once. One that is slow to exit is ended again by the next attempt. */
  reportEvicted(pids: readonly number[]): void {
    const newPids = pids.filter((pid) => !this.#evictedPids.includes(pid));
    this.#evictedPids = [...this.#evictedPids, ...newPids];
    publishEviction(this.token, newPids);
  }

  succeed(): void {
    if (this.#stop()) this.#resolve();
  }

  fail(error: unknown): void {
    if (this.#stop()) this.#reject(error instanceof FenceError ? error : new FenceUnavailableError(error));
  }

  cancel(reason: unknown): void {
    if (!this.#stop()) return;
    const windowMs = this.#mayEvictUntil - performance.now();
    if (windowMs > 0) setTimeout(this.#reject, windowMs + TIMER_SLACK_MS, reason);
    else this.#reject(reason);
  }

  /** Returns whether it was still going. */
  #stop(): boolean {
    if (this.#isStopped) return false;
    this.#isStopped = true;
    clearTimeout(this.#timer);
    this.#stopListening?.();
    this.leaveQueue?.();
    this.#onStop(this);
    return true;
  }
}
