import { channel, type TracingChannel, tracingChannel } from 'node:diagnostics_channel';
import { StaleTokenError, UnclaimedTokenError } from './errors.ts';
import type { FencingToken } from './token.ts';

/** The message on each `node:diagnostics_channel` that fences publish to, by the channel's name. */
export interface FenceMessages {
  /** A guard refused the token. Lockers listen here, and end its lease. */
  'fenced-redlock:refusal': { token: FencingToken; error: StaleTokenError | UnclaimedTokenError };
  /** The claim of `token` ended these backends, whose transactions were open under older tokens. */
  'fenced-redlock:eviction': { token: FencingToken; pids: readonly number[] };
}

/** The context of each `tracingChannel` that fences publish to. Node adds `result` or `error` to it. */
export interface FenceTraces {
  'fenced-redlock:claiming': { token: FencingToken };
  'fenced-redlock:writing': { token: FencingToken; method: WriteMethod };
}

type WriteMethod = 'fencedUpdate' | 'fencedTransaction' | 'guard';

const refusals = channel('fenced-redlock:refusal');
const evictions = channel('fenced-redlock:eviction');
const claiming = tracingChannel('fenced-redlock:claiming');
const writing = tracingChannel('fenced-redlock:writing');

/** Call it with whatever a guard failed with. It publishes only a refusal of the token. */
export function publishRefusal(token: FencingToken, error: unknown): void {
  if (error instanceof StaleTokenError || error instanceof UnclaimedTokenError) {
    refusals.publish({ token, error } satisfies FenceMessages['fenced-redlock:refusal']);
  }
}

export function publishEviction(token: FencingToken, pids: readonly number[]): void {
  if (pids.length > 0) evictions.publish({ token, pids } satisfies FenceMessages['fenced-redlock:eviction']);
}

export function traceClaim(token: FencingToken, claim: () => Promise<void>): Promise<void> {
  return trace(claiming, { token }, claim);
}

export function traceWrite<T>(token: FencingToken, method: WriteMethod, write: () => Promise<T>): Promise<T> {
  return trace(writing, { token, method }, write);
}

function trace<T>(on: TracingChannel, context: FenceTraces[keyof FenceTraces], run: () => Promise<T>) {
  return on.hasSubscribers ? on.tracePromise(run, context) : run();
}
