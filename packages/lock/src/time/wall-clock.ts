import type { Clock } from './clock.ts';

/** The two clocks are read one after the other, and one has whole milliseconds, so they differ this much. */
const JITTER_MS = 2;
/** A measurement that takes longer than this is made again, a few times at most. */
const MAX_PAUSE_MS = 0.25;
const MAX_TRIES = 5;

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

  /** Measures the step again, since a pause between the first two readings looks like one. */
  #onStep(): void {
    const stepMs = this.#measureOffsetMs() - this.#offsetMs;
    if (Math.abs(stepMs) <= JITTER_MS) return;
    this.#offsetMs += stepMs;
    this.#skippedMs += Math.max(0, stepMs);
  }

  /** Reads the wall clock between two readings of the monotonic one, which show whether the process paused. */
  #measureOffsetMs(): number {
    for (let tries = 1; ; tries++) {
      const before = this.#clock.nowMs();
      const wallMs = this.#clock.wallMs();
      // Going by `before`, a pause errs towards skipped time, which is the safe side.
      if (this.#clock.nowMs() - before <= MAX_PAUSE_MS || tries === MAX_TRIES) return wallMs - before;
    }
  }
}
