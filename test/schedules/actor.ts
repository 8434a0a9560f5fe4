import { type Clock, MAX_TIMER_MS, type Timer } from '../../packages/lock/src/time/clock.ts';
import type { Event, Simulation } from './simulation.ts';

/** A client process, and its clocks in virtual time. While it is paused, its timers and replies wait. */
export class Actor implements Clock {
  readonly name: string;
  readonly originMs: number;
  pausedUntil = 0;
  /** All its pauses together, which no deadline can be blamed for. */
  pausedMs = 0;
  /** Those of them in which its machine was suspended, and which its monotonic clock has not counted. */
  suspendedMs = 0;
  /** How many of its timers have neither rung nor been cancelled. */
  timers = 0;
  readonly #simulation: Simulation;

  constructor(simulation: Simulation, name: string, epochMs: number) {
    this.#simulation = simulation;
    this.name = name;
    this.originMs = epochMs;
  }

  nowMs(): number {
    return this.#simulation.now - this.suspendedMs;
  }

  wallMs(): number {
    return Math.floor(this.originMs + this.#simulation.now);
  }

  after(delayMs: number, callback: () => void): Timer {
    const simulation = this.#simulation;
    // Like Node's, a timer takes whole milliseconds and can ring up to one early.
    const wholeMs = Math.min(Math.max(1, Math.ceil(delayMs)), MAX_TIMER_MS);
    const dueMs = this.nowMs() + wholeMs - simulation.random.fraction() * 0.9;
    let event: Event;
    const stop = () => {
      if (event.run) this.timers--;
      event.run = undefined;
    };
    const arm = () => {
      const { suspendedMs } = this;
      event = simulation.at(Math.max(simulation.now, dueMs + suspendedMs), this, () => {
        if (this.suspendedMs > suspendedMs) return arm();
        stop();
        callback();
      });
    };
    this.timers++;
    arm();
    return { cancel: stop };
  }

  soon(callback: () => void): void {
    this.#simulation.at(this.#simulation.now, this, callback);
  }

  /** What follows the `await` runs as this actor. */
  sleep(ms: number): Promise<void> {
    return this.#simulation.sleep(ms, this);
  }

  /** Takes effect once the code that is running has ended. */
  pause(ms: number, kind: 'paused' | 'suspended'): void {
    this.soon(() => {
      this.#simulation.log(() => `is ${kind} for ${ms} ms`);
      this.pausedUntil = this.#simulation.now + ms;
      this.pausedMs += ms;
      if (kind === 'suspended') this.suspendedMs += ms;
    });
  }
}
