import { type Entry, LinkedList } from '../toolkit/linked-list.ts';
import type { Clock, Timer } from './clock.ts';

export interface Sleeper {
  onAlarm(): void;
}

/** The sleepers that are due in one millisecond. */
interface Bucket {
  readonly atMs: number;
  readonly sleepers: LinkedList<Sleeper>;
  readonly timer: Timer;
}

export interface Alarm {
  readonly bucket: Bucket;
  readonly entry: Entry<Sleeper>;
}

/** Background timers for many sleepers. Those that are due together share a timer, and so a batch. */
export class Alarms {
  readonly #clock: Clock;
  readonly #afterRinging: () => void;
  readonly #buckets = new Map<number, Bucket>();

  constructor(clock: Clock, afterRinging: () => void = () => {}) {
    this.#clock = clock;
    this.#afterRinging = afterRinging;
  }

  /** `dueMs` is on the monotonic clock. Like any timer, an alarm can ring up to a millisecond early. */
  set(dueMs: number, sleeper: Sleeper): Alarm {
    const atMs = Math.floor(dueMs);
    let bucket = this.#buckets.get(atMs);
    if (!bucket) {
      const delayMs = Math.max(1, Math.floor(atMs - this.#clock.nowMs()));
      const timer = this.#clock.after(delayMs, () => this.#ring(atMs), 'background');
      bucket = { atMs, sleepers: new LinkedList(), timer };
      this.#buckets.set(atMs, bucket);
    }
    return { bucket, entry: bucket.sleepers.add(sleeper) };
  }

  /** For an alarm that has not rung. */
  cancel({ bucket, entry }: Alarm): void {
    bucket.sleepers.remove(entry);
    if (bucket.sleepers.size > 0 || this.#buckets.get(bucket.atMs) !== bucket) return;
    bucket.timer.cancel();
    this.#buckets.delete(bucket.atMs);
  }

  #ring(atMs: number): void {
    const { sleepers } = this.#buckets.get(atMs) as Bucket;
    this.#buckets.delete(atMs);
    // One at a time, because a sleeper that wakes may cancel another's alarm.
    for (let entry = sleepers.first; entry; entry = sleepers.first) {
      sleepers.remove(entry);
      entry.item.onAlarm();
    }
    this.#afterRinging();
  }
}
