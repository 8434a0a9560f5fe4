/** Lets its callers in one at a time, in the order in which they came. */
export class Mutex {
  #last: Promise<void> = Promise.resolve();

  /** Resolves to the function that lets the next caller in. */
  async lock(): Promise<() => void> {
    const previous = this.#last;
    const { promise: left, resolve: leave } = Promise.withResolvers<void>();
    this.#last = left;
    await previous;
    return leave;
  }

  async run<T>(work: () => Promise<T>): Promise<T> {
    const unlock = await this.lock();
    return work().finally(unlock);
  }
}
