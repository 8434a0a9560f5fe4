import type { Context } from '../protocol/context.ts';
import { newTicket } from '../protocol/ticket.ts';
import { Alarms } from '../time/alarms.ts';
import type { Timer } from '../time/clock.ts';
import { Throttle } from '../toolkit/throttle.ts';
import { Heartbeat } from './heartbeat.ts';

const TICK_MS = 250;
/** The tick while wake-ups cannot be heard. */
const DEAF_TICK_MS = 50;
/** How many places are checked at each tick, in case their wake-up was lost or another library held the key. */
const SWEEP_SIZE = 32;
/** How many keys' checks may be in flight. The rest wait here, where they delay nothing else. */
const MAX_CHECKS = 256;
/** In a Cluster each slot needs its own heartbeat, so with many slots each gets one less often. */
const MS_PER_HEARTBEAT = 2;

/** What the line needs of a place. */
export interface Standing {
  readonly ticket: string;
  readonly heartbeat: Heartbeat;
  onWake(node: number): void;
  /** A routine check. */
  sweep(): void;
  /** Its turn may have come unannounced. */
  check(): void;
}

/** This locker's part in the nodes' line: its tickets, their wake-ups, and the heartbeat that keeps them all. */
export class Line {
  readonly context: Context;
  readonly checks = new Throttle(MAX_CHECKS);
  readonly alarms: Alarms;
  readonly #channel: string;
  readonly #places = new Map<string, Standing>();
  readonly #heartbeats = new Map<string, Heartbeat>();
  readonly #subscribed = new Set<number>();
  #sweeper: Iterator<Standing> | undefined;
  #timer: Timer | undefined;
  #isListening = false;
  #serial = 0;

  constructor(context: Context) {
    this.context = context;
    this.alarms = new Alarms(context.quorum.clock);
    this.#channel = `fenced-redlock:${context.lockerId}`;
    context.membership.onChange(() => this.#checkAll());
  }

  /** Checks are put off to a multiple of this, so that a large line's share batches. */
  get stepMs(): number {
    return this.#places.size > SWEEP_SIZE ? 100 : 1;
  }

  /** A monotonic moment as a time that all lockers share. */
  sharedTimeUs(moment: number): number {
    return Math.round(this.context.time.onNodesMs(moment) * 1000);
  }

  /** Tickets sort by arrival, and no two are equal. */
  newTicket(arrivedAt: number): string {
    return newTicket(this.sharedTimeUs(arrivedAt), ++this.#serial, this.#channel);
  }

  heartbeatFor(key: string): Heartbeat {
    const { quorum } = this.context;
    const slots = quorum.stores.map((store) => store.slotOf(key)).join();
    let heartbeat = this.#heartbeats.get(slots);
    if (!heartbeat) {
      heartbeat = new Heartbeat(quorum, key, this.#channel, this.#periodMs, {
        onDoubt: () => this.#checkAll(heartbeat),
        hasPlace: (ticket) => this.#places.has(ticket),
      });
      this.#heartbeats.set(slots, heartbeat);
    }
    return heartbeat;
  }

  add(place: Standing): void {
    if (!this.#isListening) this.#listen();
    this.#places.set(place.ticket, place);
    place.heartbeat.placeCount++;
    if (!this.#timer) this.#setTimer();
  }

  remove(place: Standing): void {
    this.#places.delete(place.ticket);
    place.heartbeat.placeCount--;
  }

  close(): void {
    this.#timer?.cancel();
    for (const heartbeat of this.#heartbeats.values()) heartbeat.retire();
  }

  get #periodMs(): number {
    return Math.max(TICK_MS, this.#heartbeats.size * MS_PER_HEARTBEAT);
  }

  get #tickMs(): number {
    return this.#subscribed.size >= this.context.quorum.majority ? TICK_MS : DEAF_TICK_MS;
  }

  #listen(): void {
    this.#isListening = true;
    for (const [node, store] of this.context.quorum.stores.entries()) {
      store.subscribe(this.#channel, {
        onMessage: (ticket) => this.#places.get(ticket)?.onWake(node),
        onSubscribed: () => {
          this.#subscribed.add(node);
          // Any of them may have been called while nobody was listening.
          if (this.#subscribed.size >= this.context.quorum.majority) this.#checkAll();
        },
      });
    }
  }

  #checkAll(heartbeat?: Heartbeat): void {
    for (const place of this.#places.values()) if (!heartbeat || place.heartbeat === heartbeat) place.check();
  }

  #setTimer(): void {
    this.#timer = this.context.quorum.clock.after(this.#tickMs, () => this.#tick(), 'background');
  }

  #tick(): void {
    this.#timer = undefined;
    const periodMs = this.#periodMs;
    for (const [slots, heartbeat] of this.#heartbeats) {
      if (heartbeat.placeCount > 0) heartbeat.tick(periodMs, this.#tickMs);
      else {
        heartbeat.retire();
        this.#heartbeats.delete(slots);
      }
    }
    if (this.#places.size === 0) {
      this.#sweeper = undefined;
      return;
    }
    for (const store of this.context.quorum.stores) store.checkSubscription();
    for (let left = Math.min(SWEEP_SIZE, this.#places.size); left > 0;) {
      this.#sweeper ??= this.#places.values();
      const next = this.#sweeper.next();
      if (next.done) this.#sweeper = undefined;
      else {
        next.value.sweep();
        left--;
      }
    }
    this.#setTimer();
  }
}
