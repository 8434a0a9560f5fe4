import { refusals } from '../diagnostics.ts';
import type { Context } from '../protocol/context.ts';
import type { Grant } from '../protocol/grant.ts';
import { Alarms } from '../time/alarms.ts';
import type { Timer } from '../time/clock.ts';
import { type Entry, LinkedList } from '../toolkit/linked-list.ts';
import type { CheckedOptions } from '../values/options.ts';
import { Lease } from './lease.ts';
import type { Kept, LeaseHost } from './upkeep.ts';

const TICK_MS = 250;
/** The marks are read at every second tick, so a holder learns of a forced release within a second. */
const TICKS_PER_POLL = 2;

/** A locker's live leases. One slow timer looks after them all, and runs only while there are any. */
export class Leases implements LeaseHost {
  readonly context: Context;
  readonly alarms: Alarms;
  readonly onVacated: LeaseHost['onVacated'];
  readonly #kept = new LinkedList<Kept>();
  #timer: Timer | undefined;
  #ticks = 0;
  /** Set while the locker is closing. */
  #onEmpty: (() => void) | undefined;

  constructor(context: Context, onVacated: LeaseHost['onVacated']) {
    this.context = context;
    this.onVacated = onVacated;
    // Renewals go out in the turn of their timer. On a busy event loop the next turn may be far off.
    this.alarms = new Alarms(context.quorum.clock, () => context.quorum.flush());
    context.membership.onChange(() => this.#maintain());
  }

  open(grant: Grant, options: CheckedOptions): Lease {
    return new Lease(this, grant, options);
  }

  keep(kept: Kept): Entry<Kept> {
    if (!this.#timer) {
      refusals.subscribe(this.#onRefusal);
      this.#setTimer();
    }
    return this.#kept.add(kept);
  }

  drop(entry: Entry<Kept>): void {
    this.#kept.remove(entry);
    if (this.#kept.size === 0) this.#onEmpty?.();
  }

  /** Resolves once every lease has ended and its release has been answered. */
  async close(): Promise<void> {
    const { quorum } = this.context;
    await new Promise<void>((resolve) => {
      this.#onEmpty = resolve;
      for (const kept of this.#kept.items()) kept.close();
      if (this.#kept.size === 0) resolve();
    });
    this.#stop();
    // The holders' own releases too, which would otherwise be cut off and report failure.
    const ending = quorum.open.items().filter(({ operation }) => operation.endsLease);
    await Promise.all(ending.map(({ over }) => over));
  }

  readonly #onRefusal = (message: unknown): void => {
    const { token, error } = Object(message);
    for (const kept of this.#kept.items()) kept.onRefused(Object(token), error);
  };

  #setTimer(): void {
    this.#timer = this.context.quorum.clock.after(TICK_MS, () => this.#tick(), 'background');
  }

  #tick(): void {
    this.#maintain();
    if (this.#kept.size === 0) {
      this.#stop();
      return;
    }
    if (++this.#ticks % TICKS_PER_POLL === 0) this.context.membership.poll();
    this.#setTimer();
  }

  #maintain(): void {
    const now = this.context.quorum.clock.nowMs();
    for (const kept of this.#kept.items()) kept.maintain(now);
  }

  #stop(): void {
    refusals.unsubscribe(this.#onRefusal);
    this.#timer?.cancel();
    this.#timer = undefined;
    this.#ticks = 0;
  }
}
