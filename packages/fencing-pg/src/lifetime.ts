import { FenceClosedError } from './errors.ts';

/** Lets the calls that have begun finish before a fence closes, and refuses later ones. */
export class Lifetime {
  #running = 0;
  #onIdle: (() => void) | undefined;
  #closed: Promise<void> | undefined;

  async run<T>(call: () => Promise<T>): Promise<T> {
    if (this.#closed) throw new FenceClosedError();
    this.#running++;
    try {
      return await call();
    } finally {
      if (--this.#running === 0) this.#onIdle?.();
    }
  }

  /** Runs `cleanUp` once, when the last call has ended. */
  close(cleanUp: () => Promise<void>): Promise<void> {
    this.#closed ??= new Promise<void>((resolve) => {
      this.#onIdle = resolve;
      if (this.#running === 0) resolve();
    }).then(cleanUp);
    return this.#closed;
  }
}
