import type { Random } from '../random.ts';
import type { Actor } from './actor.ts';

export interface Event {
  at: number;
  readonly actor: Actor | undefined;
  /** Undefined once cancelled. */
  run: (() => void) | undefined;
}

/** A script to run on the real Redis. Virtual time stands still until it has been answered. */
export interface Command {
  readonly script: string;
  readonly keys: readonly string[];
  readonly args: readonly string[];
  onReply(reply: unknown): void;
}

/** Resolves once no promise callback is left to run, and before any I/O. */
const microtasks = () => new Promise((resolve) => process.nextTick(resolve));

/** One schedule's virtual time, and the events that are due in it. */
export class Simulation {
  /** The simulation whose event is running. The seeded randomness goes by it. */
  static current: Simulation | undefined;

  now = 0;
  scriptCalls = 0;
  actor: Actor | undefined;
  readonly random: Random;
  readonly trace: string[] | undefined;
  /** Latest first. */
  readonly #events: Event[] = [];
  readonly #commands: Command[] = [];

  constructor(random: Random, traced: boolean) {
    this.random = random;
    this.trace = traced ? [] : undefined;
  }

  /** Events at the same moment run in the order in which they were made. */
  at(at: number, actor: Actor | undefined, run: () => void): Event {
    // On a binary grid, sums of times are exact, also with a wall clock added.
    const event = { at: Math.ceil(at * 64) / 64, actor, run };
    this.#insert(event);
    return event;
  }

  /** What follows the `await` runs as `actor`. */
  sleep(ms: number, actor?: Actor): Promise<void> {
    return new Promise((resolve) => this.at(this.now + ms, actor, resolve));
  }

  send(command: Command): void {
    this.scriptCalls++;
    this.#commands.push(command);
  }

  log(describe: () => string): void {
    this.trace?.push(`${this.now.toFixed(2).padStart(9)}  ${this.actor?.name ?? '  '}  ${describe()}`);
  }

  /** Runs events until one needs Redis, or none is due by `limitMs`. Returns what Redis must run. */
  async advance(limitMs: number): Promise<Command[]> {
    Simulation.current = this;
    try {
      while (this.#commands.length === 0 && (this.#events.at(-1)?.at ?? Infinity) <= limitMs) {
        const event = this.#events.pop() as Event;
        if (!event.run) continue;
        if (event.actor && event.actor.pausedUntil > event.at) {
          event.at = event.actor.pausedUntil;
          this.#insert(event);
          continue;
        }
        this.now = event.at;
        this.actor = event.actor;
        event.run();
        await microtasks();
      }
      return this.#commands.splice(0);
    } finally {
      this.actor = undefined;
      Simulation.current = undefined;
    }
  }

  #insert(event: Event): void {
    this.#events.splice(this.#events.findLastIndex(({ at }) => at > event.at) + 1, 0, event);
  }
}
