import { type Clock, waitAtMost } from '../../time/clock.ts';
import readMark from '../lua/read-mark.lua.generated.ts';
import { type Driver, MISMATCH } from './driver.ts';

/** How long the rest of a Cluster waits for the master that has the mark. */
const CLUSTER_PATIENCE_MS = 50;
/** A read that waits on a frozen master may never end, although a replica has long taken over. */
const OVERDUE_PAUSE_MS = 1000;

/**
 * Where a script's keys must share a slot, the mark cannot ride in a batch. It is read right after each
 * tick's batches instead, so that a reply from a node that had been flushed does not count.
 */
export class MarkCheck {
  readonly #driver: Driver;
  readonly #key: string;
  readonly #clock: Clock;
  #next: Promise<string | undefined> | undefined;
  #serial = 0;
  /** While a read is overdue, no other is made before this, so that they do not pile up. */
  #pausedUntil: number | undefined;

  constructor(driver: Driver, key: string, clock: Clock) {
    this.#driver = driver;
    this.#key = key;
    this.#clock = clock;
  }

  /** The mark's text, which is empty if there is none. Undefined if a Cluster has to do without. */
  afterThisTick(): Promise<string | undefined> {
    this.#next ??= Promise.resolve().then(() => {
      this.#next = undefined;
      return this.#driver.topology === 'cluster' ? this.#readIfPossible() : this.#read();
    });
    return this.#next;
  }

  /** The master that has the mark has just answered. */
  resume(): void {
    this.#pausedUntil = undefined;
  }

  async #read(): Promise<string> {
    const nonce = `mark ${++this.#serial}:`;
    const reply = String(await this.#driver.eval(readMark, [this.#key], [nonce]));
    if (!reply.startsWith(nonce)) throw new Error(MISMATCH);
    return reply.slice(nonce.length);
  }

  /** One master's outage must not become that of all slots. */
  async #readIfPossible(): Promise<string | undefined> {
    if (this.#pausedUntil !== undefined) {
      if (this.#clock.nowMs() < this.#pausedUntil) return undefined;
      this.#pause();
    }
    let mark: string | undefined;
    let isOver = false;
    const read = this.#read()
      .then((text) => {
        mark = text;
      })
      .catch(() => {})
      .finally(() => {
        isOver = true;
        this.resume();
      });
    await waitAtMost(this.#clock, CLUSTER_PATIENCE_MS, read);
    if (!isOver) this.#pause();
    return mark;
  }

  #pause(): void {
    this.#pausedUntil = this.#clock.nowMs() + OVERDUE_PAUSE_MS;
  }
}
