import type { Extender } from '../protocol/extend.ts';
import { momentNow } from '../protocol/grant.ts';
import { abandon } from '../protocol/release.ts';
import type { Round } from '../quorum/round.ts';
import type { Entry } from '../toolkit/linked-list.ts';
import type { Kept, LeaseHost, Upkeep } from './upkeep.ts';

/**
 * Keys whose lease has ended before `minHoldMs`. They expire by themselves, so this process may exit.
 * While it runs, it puts them back on nodes that have forgotten, and wakes the next waiter at the end.
 */
export class MinimumHold implements Kept {
  readonly shortening: Round;
  readonly #host: LeaseHost;
  readonly #entry: Entry<Kept>;
  readonly #extender: Extender;
  readonly #upkeep: Upkeep;
  readonly #endsAt: number;
  #isOver = false;

  /** It takes over the lease's `upkeep`, and with it any reclaim or top-up that the lease still owed. */
  constructor(host: LeaseHost, extender: Extender, upkeep: Upkeep, endsAt: number) {
    const { quorum } = host.context;
    this.#host = host;
    this.#entry = host.keep(this);
    this.#extender = extender;
    this.#upkeep = upkeep;
    this.#endsAt = endsAt;
    this.shortening = extender.shorten(Math.max(1, Math.ceil(endsAt - quorum.clock.nowMs())));
    if (host.context.closing.aborted) this.close();
  }

  maintain(now: number): void {
    if (this.#isOver) return;
    const { changes } = this.#host.context.membership;
    if (now >= this.#endsAt) this.#end();
    else this.#upkeep.run(now, changes, this.#extender.turnout(), () => this.#reclaim());
  }

  onRefused(): void {}

  close(): void {
    if (!this.#isOver) this.#host.drop(this.#entry);
    this.#isOver = true;
  }

  async #reclaim(): Promise<Round> {
    const asked = momentNow(this.#host.context);
    const leftMs = Math.max(1, Math.ceil(this.#endsAt - asked.at));
    const round = await this.#extender.extend(asked, leftMs, leftMs, () => !this.#isOver).over;
    if (round.verdict === 'refused' && !this.#isOver) this.#end();
    return round;
  }

  #end(): void {
    this.#isOver = true;
    abandon(this.#host.context.quorum, this.#extender.footprint);
    this.#host.drop(this.#entry);
  }
}
