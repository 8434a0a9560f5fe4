import { detached } from './detached.ts';

export const TICK_MS = 250;

/**
 * Looks in on its members at every tick, with one timer for all of them. Waits are counted in ticks and
 * not by the clock, so that a pause of this process is not blamed on Postgres.
 */
export class Patrol<Member> {
  readonly #members = new Set<Member>();
  readonly #onTick: (members: ReadonlySet<Member>) => void;
  #timer: NodeJS.Timeout | undefined;

  constructor(onTick: (members: ReadonlySet<Member>) => void) {
    this.#onTick = onTick;
  }

  add(member: Member): void {
    this.#members.add(member);
    this.#timer ??= detached(() => setInterval(() => this.#tick(), TICK_MS).unref());
  }

  delete(member: Member): void {
    this.#members.delete(member);
  }

  #tick(): void {
    if (this.#members.size > 0) {
      this.#onTick(this.#members);
    } else {
      clearInterval(this.#timer);
      this.#timer = undefined;
    }
  }
}
