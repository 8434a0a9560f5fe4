import { AsyncResource } from 'node:async_hooks';
import { performance } from 'node:perf_hooks';
import timers from 'node:timers';

export interface Timer {
  cancel(): void;
}

/** All the time that a locker knows. Nothing else in this package reads a clock or sets a timer. */
export interface Clock {
  /** The monotonic clock. It never steps, but it stands still while the machine is suspended. */
  nowMs(): number;
  /** What the wall clock said when the monotonic one stood at zero. */
  readonly originMs: number;
  /** The wall clock, in whole milliseconds since the epoch. It can step either way. */
  wallMs(): number;
  /** Calls back once. A `background` timer does not keep the process alive. */
  after(delayMs: number, callback: () => void, kind?: 'background'): Timer;
  /** Calls back once the event loop has read what is waiting on its sockets. */
  soon(callback: () => void): void;
}

/** The longest delay that a timer honours. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

// Taken now, because a test runner's fake timers replace these later. Real servers live in real time.
const { setTimeout, clearTimeout, setImmediate } = timers;
const RealDate = Date;

const noCaller = new AsyncResource('FencedRedlock');

/** Runs work that serves many callers outside the async context, and so the trace, of any one of them. */
export const outsideCallers = <T>(work: () => T): T => noCaller.runInAsyncScope(work);

export const systemClock: Clock = {
  nowMs: () => performance.now(),
  originMs: performance.timeOrigin,
  wallMs: () => RealDate.now(),
  after(delayMs, callback, kind) {
    const timeout = outsideCallers(() => setTimeout(callback, Math.min(Math.ceil(delayMs), MAX_TIMER_MS)));
    if (kind === 'background') timeout.unref();
    return { cancel: () => clearTimeout(timeout) };
  },
  soon: (callback) => void outsideCallers(() => setImmediate(callback)),
};

export const sleep = (clock: Clock, delayMs: number): Promise<void> =>
  new Promise((resolve) => clock.after(delayMs, resolve));

/** Waits for the promise, but no longer than `limitMs`. */
export async function waitAtMost(clock: Clock, limitMs: number, promise: Promise<unknown>): Promise<void> {
  const timeout = Promise.withResolvers<void>();
  const timer = clock.after(limitMs, timeout.resolve);
  await Promise.race([promise, timeout.promise]).finally(() => timer.cancel());
}
