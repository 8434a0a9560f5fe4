import { type Entry, LinkedList } from './linked-list.ts';

export interface Job {
  readonly size: number;
  start(): void;
}

/** Limits how much work runs at once. The rest starts in order of arrival. */
export class Throttle {
  readonly #queue = new LinkedList<Job>();
  #free: number;

  constructor(capacity: number) {
    this.#free = capacity;
  }

  /** Takes room for work that starts now, if there is any and nobody is waiting for it. */
  tryStart(size: number): boolean {
    if (this.#free <= 0 || this.#queue.size > 0) return false;
    this.#free -= size;
    return true;
  }

  /** For a job that `tryStart` has turned down. It has its room by the time that it is started. */
  enqueue(job: Job): Entry<Job> {
    return this.#queue.add(job);
  }

  /** Withdraws a job that has not started. */
  withdraw(entry: Entry<Job>): void {
    this.#queue.remove(entry);
  }

  finish(size: number): void {
    this.#free += size;
    while (this.#free > 0 && this.#queue.first) {
      const job = this.#queue.first.item;
      this.#queue.remove(this.#queue.first);
      this.#free -= job.size;
      job.start();
    }
  }
}
