import type { Clock } from './clock.ts';

/** The two clocks are read one after the other, and one has whole milliseconds, so they differ this much. */
const JITTER_MS = 2;

/** The wall clock, held against the monotonic one. */
export class WallClock {
  readonly #clock: Clock;
  #offsetMs: number;
  #skippedMs = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#offsetMs = clock.originMs;
  }

  /** Added to the monotonic clock, this gives the wall clock with fractions of a millisecond. */
  offsetMs(nowMs = this.#clock.nowMs()): number {
    const stepMs = this.#clock.wallMs() - nowMs - this.#offsetMs;
    if (Math.abs(stepMs) > JITTER_MS) this.#onStep();
    return this.#offsetMs;
  }

  /**
   * All the time so far that the wall clock has counted and the monotonic clock has not. Either the
   * machine was suspended or the wall clock was set forward, and only the nodes can tell which.
   */
  skippedMs(nowMs = this.#clock.nowMs()): number {
    this.offsetMs(nowMs);
    return this.#skippedMs;
  }

  /** Reads both clocks again, since a pause between the first two readings looks like a step. */
  #onStep(): void {
    const stepMs = this.#clock.wallMs() - this.#clock.nowMs() - this.#offsetMs;
    if (Math.abs(stepMs) <= JITTER_MS) return;
    this.#offsetMs += stepMs;
    this.#skippedMs += Math.max(0, stepMs);
  }
}
