import type { Clock, Timer } from './clock.ts';

const TICK_MS = 25;

/**
 * One timer for all of a locker's deadlines. Its clock skips time in which this process was blocked
 * or paused: replies may be waiting unread then, and the nodes are not to blame.
 */
export class Watchdog {
  nowMs = 0;
  /** The time that it has skipped. */
  blockedMs = 0;
  readonly #clock: Clock;
  readonly #check: (elapsedMs: number) => boolean;
  #timer: Timer | undefined;
  #tickedAt = 0;

  /** `check` returns whether there is still something to watch. */
  constructor(clock: Clock, check: (elapsedMs: number) => boolean) {
    this.#clock = clock;
    this.#check = check;
  }

  start(): void {
    if (this.#timer) return;
    this.#tickedAt = this.#clock.nowMs();
    // Timers can follow each other for long without the sockets being read, so each tick waits for a read.
    const timer: Timer = this.#clock.after(TICK_MS, () =>
      this.#clock.soon(() => this.#timer === timer && this.#tick()),
    );
    this.#timer = timer;
  }

  stop(): void {
    this.#timer?.cancel();
    this.#timer = undefined;
  }

  #tick(): void {
    const realMs = this.#clock.nowMs() - this.#tickedAt;
    const elapsedMs = Math.min(realMs, 4 * TICK_MS);
    this.blockedMs += realMs - elapsedMs;
    this.nowMs += elapsedMs;
    this.#timer = undefined;
    if (this.#check(elapsedMs)) this.start();
  }
}
