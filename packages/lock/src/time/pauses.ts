import { type Clock, waitAtMost } from './clock.ts';

/** A locker's short waits. They all end when it closes, so that none keeps the process alive. */
export class Pauses {
  readonly #clock: Clock;
  readonly #running = new Set<() => void>();
  #hasEnded = false;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Waits for `limitMs`, or until the promise resolves. That must never reject. */
  async wait(limitMs: number, until?: Promise<unknown>): Promise<void> {
    if (this.#hasEnded) return;
    const { promise: ended, resolve: end } = Promise.withResolvers<void>();
    until?.then(() => end());
    this.#running.add(end);
    await waitAtMost(this.#clock, limitMs, ended);
    this.#running.delete(end);
  }

  endAll(): void {
    this.#hasEnded = true;
    for (const end of this.#running) end();
  }
}
