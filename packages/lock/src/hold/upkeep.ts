import type { Context } from '../protocol/context.ts';
import type { Turnout } from '../protocol/extend.ts';
import type { Round } from '../quorum/round.ts';
import type { Alarms } from '../time/alarms.ts';
import type { Entry } from '../toolkit/linked-list.ts';
import type { Access } from '../values/options.ts';

/** Something whose keys a locker keeps on the nodes. */
export interface Kept {
  /** Called a few times a second, and at once when a node has changed. */
  maintain(now: number): void;
  onRefused(token: { owner: string; value: number }, error: Error): void;
  /** Its locker is closing. */
  close(): void;
}

export interface LeaseHost {
  readonly context: Context;
  readonly alarms: Alarms;
  keep(kept: Kept): Entry<Kept>;
  drop(entry: Entry<Kept>): void;
  /** Says that this locker no longer has such a lock, so its next caller for one can try. */
  onVacated(keys: readonly string[], access: Access): void;
}

const FIRST_PAUSE_MS = 200;
const MAX_PAUSE_MS = 5000;

/**
 * Decides when a lease is put to the nodes between its renewals: at once after a node has changed, and with
 * growing pauses while it lacks a vote.
 */
export class Upkeep {
  #changes: number;
  #isAsking = false;
  #dueAt = 0;
  #pauseMs = FIRST_PAUSE_MS;

  /** `changes` is how often the nodes had changed when the lease was asked for. */
  constructor(changes: number) {
    this.#changes = changes;
  }

  /** Ends the pause, as there is something new to ask. */
  hurry(): void {
    this.#dueAt = 0;
    this.#pauseMs = FIRST_PAUSE_MS;
  }

  run(now: number, changes: number, turnout: Turnout, ask: () => Promise<Round>): void {
    if (this.#isAsking) return;
    if (changes !== this.#changes || turnout === 'all') this.hurry();
    if (changes === this.#changes && (turnout !== 'lacking' || now < this.#dueAt)) return;
    this.#changes = changes;
    this.#isAsking = true;
    this.#dueAt = now + this.#pauseMs;
    this.#pauseMs = Math.min(this.#pauseMs * 2, MAX_PAUSE_MS);
    ask().then(() => {
      this.#isAsking = false;
    });
  }
}
