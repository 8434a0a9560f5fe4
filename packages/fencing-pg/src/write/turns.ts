import { Patrol, TICK_MS } from '../connection/patrol.ts';
import type { Session } from '../connection/session.ts';
import { RolledBackError } from '../errors.ts';

/** How long joined work may leave the connection idle while others wait for it. */
const IDLE_LIMIT_MS = 30_000;

/**
 * Gives a section's queries, and the sections that join it, the connection one after another. Joined work
 * that waits for a later turn would wait for ever. That looks just like slow work, so it has a time limit.
 */
export class Turns {
  static readonly #patrol = new Patrol<Turns>((watched) => {
    for (const turns of watched) turns.#tick();
  });
  /** Set once turns have been refused, after which the section's writes are incomplete. */
  deadlock: RolledBackError | undefined;
  readonly #session: Session;
  /** How to refuse each turn that has not begun. */
  readonly #waiting = new Set<(error: Error) => void>();
  #last: Promise<void> = Promise.resolve();
  #unfinished = 0;
  #idleMs = 0;
  #sentCount = 0;

  constructor(session: Session) {
    this.#session = session;
  }

  get haveEnded(): boolean {
    return this.#unfinished === 0;
  }

  /** Resolves when all that have been taken so far have ended. */
  end(): Promise<void> {
    return this.#last;
  }

  take<T>(act: () => Promise<T>): Promise<T> {
    if (this.deadlock) return Promise.reject(this.deadlock);
    if (this.#unfinished++ > 0) Turns.#patrol.add(this);
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject);
      this.#last = this.#last.then(async () => {
        if (this.#waiting.delete(reject)) await act().then(resolve, reject);
        if (--this.#unfinished === 0) Turns.#patrol.delete(this);
      });
    });
  }

  #tick(): void {
    const { isAwaitingReply, sentCount } = this.#session;
    const isStuck = this.#waiting.size > 0 && !isAwaitingReply && sentCount === this.#sentCount;
    this.#sentCount = sentCount;
    this.#idleMs = isStuck ? this.#idleMs + TICK_MS : 0;
    if (this.#idleMs < IDLE_LIMIT_MS) return;

    this.deadlock = new RolledBackError(
      new Error(
        `a joined call sent nothing for ${IDLE_LIMIT_MS / 1000} s while a later query or joined call waited for ` +
          'its turn. Joined work must not wait for what the enclosing work does after calling it.',
      ),
    );
    for (const refuse of this.#waiting) refuse(this.deadlock);
    this.#waiting.clear();
  }
}
