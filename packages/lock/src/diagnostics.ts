import { channel, tracingChannel } from 'node:diagnostics_channel';
import type { LockLostError, NodeFailure } from './errors.ts';
import type { Mode, TokenJson } from './values/token.ts';

/** The message on each `node:diagnostics_channel` that lockers publish to, by the channel's name. */
export interface DiagnosticMessages {
  'fenced-redlock:acquire': { token: TokenJson; waitedMs: number };
  'fenced-redlock:release': { token: TokenJson; heldMs: number };
  'fenced-redlock:loss': { token: TokenJson; heldMs: number; error: LockLostError };
  /** Once when a node starts to fail, not once for each call. */
  'fenced-redlock:node-failure': NodeFailure;
  /** Another locker, with this label, shares a node with ours, and its list lets both hold one key. */
  'fenced-redlock:node-mismatch': { ours: readonly string[]; theirs: readonly string[]; label: string };
}

/** The context of the tracing channel `fenced-redlock:acquiring`. A busy `tryAcquireFenced` has a null result. */
export interface AcquiringContext {
  readonly keys: readonly string[];
  readonly mode: Mode;
  result?: TokenJson | null;
  error?: unknown;
}

interface Channel<Message> {
  readonly hasSubscribers: boolean;
  publish(message: Message): void;
}

const open = <Name extends keyof DiagnosticMessages>(name: Name): Channel<DiagnosticMessages[Name]> =>
  channel(name);

export const acquires = open('fenced-redlock:acquire');
export const releases = open('fenced-redlock:release');
export const losses = open('fenced-redlock:loss');
export const nodeFailures = open('fenced-redlock:node-failure');
export const nodeMismatches = open('fenced-redlock:node-mismatch');

/** Fences publish `{ token, error }` here when a guard refuses a token, and lockers listen. */
export const refusals = channel('fenced-redlock:refusal');

/** The part of a `TracingChannel` that is used. Its type parameters differ between versions of Node's types. */
interface Tracing {
  readonly hasSubscribers: boolean;
  tracePromise(work: () => Promise<unknown>, context: AcquiringContext): unknown;
}

export const acquiring: Tracing = tracingChannel('fenced-redlock:acquiring');
