import { nodeFailures } from '../../diagnostics.ts';
import type { Clock } from '../../time/clock.ts';

/** A node that refuses writes still answers other calls, so only this long without a refusal shows it mended. */
const MENDED_MS = 10_000;

/** Publishes a node's failure once, and again only after the node has been well in between. */
export class Health {
  readonly #address: string;
  readonly #clock: Clock;
  #isFailing = false;
  #refusedAt = -Infinity;

  constructor(address: string, clock: Clock) {
    this.#address = address;
    this.#clock = clock;
  }

  /** Returns the error without what clients attach to it, such as the arguments of AUTH. */
  failed(error: unknown): Error {
    const { message, code } = Object(error);
    const cause = Object.assign(new Error(message || code || String(error)), code && { code });
    if (!this.#isFailing) nodeFailures.publish({ node: this.#address, cause });
    this.#isFailing = true;
    return cause;
  }

  refusedWrite(error: Error): void {
    this.#refusedAt = this.#clock.nowMs();
    this.failed(error);
  }

  answered(): void {
    if (this.#isFailing && this.#clock.nowMs() - this.#refusedAt > MENDED_MS) this.#isFailing = false;
  }
}
