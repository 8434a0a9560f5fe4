import { blockerIn } from '../protocol/failures.ts';
import type { Round } from '../quorum/round.ts';
import type { Line } from './line.ts';

const FIRST_YIELD_MS = 2;
/** Alarms can ring this much early. */
const MARGIN_MS = 2;

interface Yield {
  readonly yieldsBeforeUs: number;
  readonly blocker: string;
}

export const NO_YIELD: Yield = { yieldsBeforeUs: 0, blocker: '' };

/**
 * A waiter for several keys keeps later callers from those that are free, or it could starve. But the holder
 * of `a` may be among the later callers for `b`, and the two would then wait for each other for ever.
 *
 * So each time that its wait has doubled, it lets the callers that have come so far pass it on its free keys,
 * for as long as the holder of that moment stays. That ends any deadlock. It does not starve, because the
 * pauses between those moments grow until one outlasts the holds of those that passed.
 */
export class Yielding {
  readonly #line: Line;
  readonly #arrivedAt: number;
  #nextAfterMs = FIRST_YIELD_MS;
  #current = NO_YIELD;

  constructor(line: Line, arrivedAt: number) {
    this.#line = line;
    this.#arrivedAt = arrivedAt;
  }

  forCheck(): Yield {
    const now = this.#line.context.quorum.clock.nowMs();
    if (now - this.#arrivedAt >= this.#nextAfterMs) {
      this.#nextAfterMs = 2 * (now - this.#arrivedAt);
      this.#current = { yieldsBeforeUs: this.#line.sharedTimeUs(now), blocker: '' };
    }
    return this.#current;
  }

  /** Takes the answer to that check. Returns how soon it must check again. */
  onRefused(round: Round): number {
    if (this.#current !== NO_YIELD && this.#current.blocker === '') {
      // A NUL, which only another library's value can have, would break the batch's format.
      const blocker = blockerIn(round)?.replaceAll('\0', '');
      this.#current = blocker ? { ...this.#current, blocker } : NO_YIELD;
    }
    return (
      Math.max(0, this.#arrivedAt + this.#nextAfterMs - this.#line.context.quorum.clock.nowMs()) + MARGIN_MS
    );
  }
}
