import type { Clock, Timer } from '../../time/clock.ts';
import type { Command } from '../command.ts';

const PAUSE_MS = 250;
const MAX_KEPT = 10_000;

/** Clean-ups that a connected node turned down, as it does while it loads its data or cannot save it. */
export class Retries {
  readonly #clock: Clock;
  readonly #resend: (command: Command) => void;
  #kept: Command[] = [];
  #timer: Timer | undefined;

  constructor(clock: Clock, resend: (command: Command) => void) {
    this.#clock = clock;
    this.#resend = resend;
  }

  /** Past the bound a clean-up is dropped, and its key is left to expire. */
  keep(command: Command): void {
    if (this.#kept.length < MAX_KEPT) this.#kept.push(command);
    this.#timer ??= this.#clock.after(PAUSE_MS, () => this.resendAll(), 'background');
  }

  resendAll(): void {
    this.#timer?.cancel();
    this.#timer = undefined;
    for (const command of this.#kept.splice(0)) this.#resend(command);
  }
}
