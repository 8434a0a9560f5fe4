/** Lets its callers in one at a time, in the order in which they came. */
export class Mutex {
  #last: Promise<void> = Promise.resolve();

  /** Resolves to the function that lets the next caller in. */
  lock(): Promise<() => void> {
    const previous = this.#last;
    return new Promise((enter) => {
      this.#last = new Promise((leave) => previous.then(() => enter(leave)));
    });
  }

  async run<T>(work: () => Promise<T>): Promise<T> {
    const unlock = await this.lock();
    return work().finally(unlock);
  }
}
