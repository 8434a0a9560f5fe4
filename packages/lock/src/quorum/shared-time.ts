import { WallClock } from '../time/wall-clock.ts';
import type { Quorum } from './quorum.ts';

/** The time that lockers agree on, whatever one of their clocks or one node's clock says. */
export class SharedTime {
  readonly wall: WallClock;
  readonly #quorum: Quorum;
  #isKnown = false;
  #proposal = 0;
  #proposedInTick = -1;

  constructor(quorum: Quorum) {
    this.#quorum = quorum;
    this.wall = new WallClock(quorum.clock);
  }

  /** Whether enough nodes' clocks have been read to outvote ours. */
  get isKnown(): boolean {
    this.#isKnown ||= this.#nodeOffsets().length >= this.#quorum.majority;
    return this.#isKnown;
  }

  /**
   * The time in microseconds, read once a tick so that the tick's requests form one group. Of two middle
   * clocks it takes the earlier: a token from the future stays in counters and fences, and a low one does not.
   */
  proposal(): number {
    const { clock, tick } = this.#quorum;
    if (this.#proposedInTick !== tick) {
      const now = clock.nowMs();
      const offsetMs = lowerMedian([...this.#nodeOffsets(), this.wall.offsetMs(now)]);
      this.#proposal = Math.max(1, Math.floor((now + offsetMs) * 1000));
      this.#proposedInTick = tick;
    }
    return this.#proposal;
  }

  /** A monotonic moment on the nodes' clocks alone, so that a locker gains nothing in line from its own. */
  onNodesMs(moment: number): number {
    const offsets = this.#nodeOffsets();
    return moment + (offsets.length > 0 ? lowerMedian(offsets) : this.wall.offsetMs());
  }

  #nodeOffsets(): number[] {
    const offsets: number[] = [];
    for (const { clockOffsetMs } of this.#quorum.stores)
      if (clockOffsetMs !== undefined) offsets.push(clockOffsetMs);
    return offsets;
  }
}

const lowerMedian = (values: number[]): number =>
  values.sort((a, b) => a - b)[(values.length - 1) >> 1] as number;
