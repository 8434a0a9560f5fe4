import type { Clock } from '../time/clock.ts';
import { onAbort } from '../toolkit/on-abort.ts';
import { Throttle } from '../toolkit/throttle.ts';
import type { CheckedOptions } from '../values/options.ts';
import type { Hold } from './hold.ts';
import { Turn } from './turn.ts';

/**
 * The work of one `withFenced` call on a re-entrant locker. A fence cannot tell two users of one token
 * apart, so the calls that are nested in it take turns.
 */
export class Section {
  readonly hold: Hold;
  readonly parent: Section | undefined;
  /** False once the work has ended. What it left running does not inherit the hold. */
  isOpen = true;
  readonly #turns = new Throttle(1);
  #current: Turn | undefined;

  constructor(hold: Hold, parent: Section | undefined) {
    this.hold = hold;
    this.parent = parent;
  }

  /** Resolves to the call's turn, or to undefined if the turn did not come within its wait. */
  enter({ waitMs, signal }: CheckedOptions, hasWork: boolean, clock: Clock): Promise<Turn | undefined> {
    return new Promise((resolve, reject) => {
      const start = () => {
        const turn = new Turn(this.hold, () => this.#turns.finish(1));
        turn.hasWork = hasWork;
        this.#current = turn;
        if (!this.hold.endReason && (this.isOpen || hasWork)) return resolve(turn);
        const error = this.hold.endReason && this.hold.lossError();
        turn.release();
        reject(error ?? turn.lossError());
      };
      if (this.hold.endReason) return reject(this.hold.lossError());
      if (this.#turns.tryStart(1)) return start();
      if (waitMs === 0) return resolve(undefined);

      const stopWaiting = () => {
        timer?.cancel();
        stopListening?.();
      };
      const giveUp = (settle: () => void) => {
        stopWaiting();
        this.#turns.withdraw(entry);
        settle();
      };
      const entry = this.#turns.enqueue({
        size: 1,
        start() {
          stopWaiting();
          start();
        },
      });
      const timer =
        waitMs === Infinity ? undefined : clock.after(waitMs, () => giveUp(() => resolve(undefined)));
      const stopListening = signal && onAbort(signal, () => giveUp(() => reject(signal.reason)));
    });
  }

  /** Resolves once the nested work that was started in time has ended, since it needs the hold until then. */
  async close(): Promise<void> {
    this.isOpen = false;
    if (this.#current && !this.#current.hasWork) this.#current.release();
    if (this.#turns.tryStart(1)) return;
    await new Promise<void>((start) => this.#turns.enqueue({ size: 1, start }));
  }
}
