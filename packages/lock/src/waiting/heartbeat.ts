import type { Quorum } from '../quorum/quorum.ts';
import type { Round } from '../quorum/round.ts';
import type { Footprint } from '../store/command.ts';
import { OPERATIONS } from '../store/operations.ts';

/** A place lives this many heartbeats: with the usual pace, a dead waiter delays the rest for 800 ms at most. */
const LIFE_IN_BEATS = 3.2;

export interface HeartbeatHost {
  /** The places may have missed their turn. */
  onDoubt(): void;
  hasPlace(ticket: string): boolean;
}

/** Keeps all of a locker's places in one slot alive. Without slots, that is all of its places. */
export class Heartbeat {
  placeCount = 0;
  lifeMs: number;
  /**
   * While no majority answers, the locker lets its places lapse on the nodes that it can reach. It cannot
   * win, and must not stand in the way of those that can.
   */
  isCutOff = false;
  readonly #quorum: Quorum;
  readonly #footprint: Footprint;
  readonly #host: HeartbeatHost;
  #dueAt: number;
  /** When the places would lapse, by the last heartbeat that a majority took. */
  #lapsesAt: number;
  #isBeating = false;
  #lapsedOthers = 0;
  #beats = 0;
  #lastBeat: Round | undefined;

  /** `key` is any in the slot. */
  constructor(quorum: Quorum, key: string, channel: string, periodMs: number, host: HeartbeatHost) {
    this.#quorum = quorum;
    this.#footprint = quorum.footprint([key], channel, false);
    // A place's own command also counts as a heartbeat.
    this.#footprint.sent.fill(1);
    this.#host = host;
    this.lifeMs = Math.ceil(periodMs * LIFE_IN_BEATS);
    this.#dueAt = quorum.clock.nowMs();
    this.#lapsesAt = this.#dueAt + this.lifeMs;
  }

  /** Called at each tick, of which `tickMs` is the length. */
  tick(periodMs: number, tickMs: number): void {
    const now = this.#quorum.clock.nowMs();
    if (!this.isCutOff && now + tickMs / 2 < this.#dueAt) return;
    this.#dueAt = now + periodMs;
    this.lifeMs = Math.ceil(periodMs * LIFE_IN_BEATS);
    this.#beat(now);
  }

  cutOff(): void {
    if (this.isCutOff) return;
    this.isCutOff = true;
    this.#beat(this.#quorum.clock.nowMs());
  }

  retire(): void {
    this.#footprint.hasEnded = true;
    this.#quorum.tell(OPERATIONS.retire, this.#footprint, {});
  }

  /** Read only now, so that the nodes that answered after the verdict count too. */
  #strays(): string[] {
    const listed = this.#lastBeat?.answers.flatMap((one) => (one?.type === 'granted' && one.places) || []);
    return [...new Set(listed?.filter(({ ticket }) => !this.#host.hasPlace(ticket)).map(({ name }) => name))];
  }

  async #beat(sentAt: number): Promise<void> {
    if (this.#isBeating) return;
    this.#isBeating = true;
    const lifeMs = this.isCutOff ? 0 : this.lifeMs;
    const args = { lifeMs, page: this.#beats++, strays: JSON.stringify(this.#strays()) };
    this.#lastBeat = this.#quorum.ask(OPERATIONS.heartbeat, this.#footprint, args, this.#quorum.timeoutMs);
    const round = await this.#lastBeat.over;
    this.#isBeating = false;
    if (this.#footprint.hasEnded) return;
    if (!round.isGranted) return this.cutOff();

    // A waiter that has died at the front of a line was the one that got the wake-up.
    const lapsed = Math.max(
      ...round.answers.flatMap((one) => (one?.type === 'granted' ? (one.lapsed ?? 0) : [])),
    );
    const isInDoubt = this.isCutOff || sentAt > this.#lapsesAt || lapsed > this.#lapsedOthers;
    this.#lapsedOthers = lapsed;
    this.#lapsesAt = sentAt + this.lifeMs;
    this.isCutOff = false;
    if (isInDoubt) this.#host.onDoubt();
  }
}
