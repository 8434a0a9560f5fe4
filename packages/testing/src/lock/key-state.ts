import { type Answer, type Clock, kindOf, type LockKind } from '#lock/internal';

/** A place is removed when its locker closes and never lapses, so this only paces a waiter's spare checks. */
const RECHECK_MS = 800;

export interface Hold {
  readonly token: number;
  readonly permits: readonly number[];
  endsAtMs: number;
}

/** Who is asking for the key, and in what way. */
export interface Request {
  readonly ticket: string;
  readonly kind: LockKind | 'watch';
  readonly limit: number;
  readonly weight: number;
}

export interface Place extends Request {
  readonly label: string;
  readonly callers: number;
  /** Tickets from before this time may go first. */
  readonly yieldsBeforeUs: number;
}

/** Infinite for the ticket of a caller that has no place. */
export const arrivalOf = (ticket: string): number =>
  /^\d/.test(ticket) ? Number.parseInt(ticket, 10) : Infinity;

/** One key's counter, holders and line. */
export class KeyState {
  counter = 0;
  /** By ticket. */
  readonly places = new Map<string, Place>();
  /** Since the last announcement: whether it may have become a waiter's turn, and whether the holders changed. */
  isFreed = false;
  isChanged = false;
  #isShortened = false;
  readonly #holds = new Map<string, Hold>();
  readonly #clock: Clock;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** The live holds, by holder. */
  get holds(): ReadonlyMap<string, Hold> {
    const now = this.#clock.nowMs();
    for (const [holder, { endsAtMs }] of this.#holds) if (endsAtMs < now) this.remove(holder);
    return this.#holds;
  }

  /** Front first. */
  get waiters(): Place[] {
    const waiters = [...this.places.values()].filter(({ kind }) => kind !== 'watch');
    return waiters.sort((a, b) => (a.ticket < b.ticket ? -1 : 1));
  }

  add(holder: string, hold: Hold): void {
    this.#holds.set(holder, hold);
    this.counter = Math.max(this.counter, hold.token);
    this.isChanged = true;
  }

  remove(holder: string): void {
    if (!this.#holds.delete(holder)) return;
    this.isFreed = true;
    this.isChanged = true;
  }

  /** Makes a hold end by `endsAtMs`. An expiry wakes nobody, so the first waiter and the watchers look again now. */
  shorten(hold: Hold, endsAtMs: number): void {
    hold.endsAtMs = Math.min(hold.endsAtMs, endsAtMs);
    this.isChanged = true;
    this.#isShortened = true;
  }

  freePermits(limit: number): number[] {
    const out = new Set([...this.holds.values()].flatMap(({ permits }) => permits));
    return Array.from({ length: limit }, (_, permit) => permit).filter((permit) => !out.has(permit));
  }

  /** The refusal for a request that cannot have the key now, or undefined if it can. */
  obstacleTo({ ticket, kind, limit, weight }: Request): Answer | undefined {
    if (kind === 'watch') return undefined;
    const [holder] = this.holds.keys();
    const refusal = (retryAfterMs: number): Answer => ({ type: 'refused', retryAfterMs, holder });
    if (holder && (kind === 'exclusive' || kindOf(holder) === 'exclusive'))
      return refusal(this.#soonestEndMs());

    const ahead = this.waiters.filter(
      (one) => one.ticket < ticket && one.yieldsBeforeUs <= arrivalOf(ticket),
    );
    if (ahead.some((one) => kind === 'exclusive' || one.kind === 'exclusive')) return refusal(RECHECK_MS);
    if (weight === 0) return undefined;

    const free = this.freePermits(limit).length;
    if (free < weight) return refusal(this.#soonestEndMs());
    const reserved = ahead.reduce((sum, one) => sum + one.weight, 0);
    return free < weight + reserved ? refusal(RECHECK_MS) : undefined;
  }

  /** The tickets to wake for what has happened since the last call. */
  announce(): string[] {
    const woken = [...this.places.values()].filter((place) =>
      place.kind === 'watch' ? this.isChanged : this.isFreed && !this.obstacleTo(place),
    );
    if (this.#isShortened) woken.push(...this.waiters.slice(0, 1));
    this.isFreed = false;
    this.isChanged = false;
    this.#isShortened = false;
    return woken.map(({ ticket }) => ticket);
  }

  #soonestEndMs(): number {
    const ends = [...this.#holds.values()].map(({ endsAtMs }) => endsAtMs);
    return Math.max(0, Math.ceil(Math.min(...ends) - this.#clock.nowMs()));
  }
}
