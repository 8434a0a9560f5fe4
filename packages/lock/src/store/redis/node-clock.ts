import type { Clock } from '../../time/clock.ts';
import { WallClock } from '../../time/wall-clock.ts';

/** A node's clock as seen from here. It is taken to agree with our wall clock, as far as replies allow. */
export class NodeClock {
  /** Added to the monotonic clock, this gives the node's time in ms. */
  offsetMs: number;
  hasBeenRead = false;
  readonly #clock: Clock;
  readonly #wall: WallClock;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#wall = new WallClock(clock);
    this.offsetMs = this.#wall.offsetMs();
  }

  get nowMs(): number {
    return this.#clock.nowMs() + this.offsetMs;
  }

  /** The node read its clock at some moment between `sentAt` and now. */
  observe(nodeTimeMs: number, sentAt: number): void {
    const [least, most] = [nodeTimeMs - this.#clock.nowMs(), nodeTimeMs - sentAt];
    const ours = this.#wall.offsetMs();
    this.offsetMs = ours >= least && ours <= most ? ours : Math.min(Math.max(this.offsetMs, least), most);
    this.hasBeenRead = true;
  }
}
