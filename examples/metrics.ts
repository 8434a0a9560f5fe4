// Reports every locker and fence in this process to OpenTelemetry. Each function returns the one that stops it.
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { type Attributes, type Meter, type Span, SpanStatusCode, type Tracer } from '@opentelemetry/api';
import type { FenceMessages, FenceTraces } from 'fenced-redlock/fencing-pg';
import type { AcquiringContext, DiagnosticMessages } from 'fenced-redlock/lock';

type Messages = DiagnosticMessages & FenceMessages;
type Traces = FenceTraces & { 'fenced-redlock:acquiring': AcquiringContext };
type Stop = () => void;

export function recordLockMetrics(meter: Meter): Stop {
  const waited = meter.createHistogram('lock.wait.duration', { unit: 'ms' });
  const held = meter.createHistogram('lock.hold.duration', { unit: 'ms' });
  const losses = meter.createCounter('lock.losses');
  const nodeFailures = meter.createCounter('lock.node.failures');
  const nodeMismatches = meter.createCounter('lock.node.mismatches');
  const refusals = meter.createCounter('fence.refusals');
  const evictions = meter.createCounter('fence.evictions');

  // Keys are no attributes: each would become a time series of its own.
  return stopAll([
    on('fenced-redlock:acquire', ({ waitedMs }) => waited.record(waitedMs)),
    on('fenced-redlock:release', ({ heldMs }) => held.record(heldMs)),
    on('fenced-redlock:loss', ({ error }) => losses.add(1, { reason: error.reason })),
    on('fenced-redlock:node-failure', ({ node }) => nodeFailures.add(1, { node })),
    on('fenced-redlock:node-mismatch', () => nodeMismatches.add(1)),
    on('fenced-redlock:refusal', ({ error }) => refusals.add(1, { 'error.type': error.code })),
    on('fenced-redlock:eviction', ({ pids }) => evictions.add(pids.length)),
  ]);
}

/** Gives each acquisition, claim and guarded write one span, in the trace of its caller. */
export function recordLockSpans(tracer: Tracer): Stop {
  const start = (name: string, keys: readonly string[], more?: Attributes) =>
    tracer.startSpan(name, { attributes: { 'lock.keys': [...keys], ...more } });

  return stopAll([
    trace('fenced-redlock:acquiring', ({ keys, mode }) => start('lock acquire', keys, { 'lock.mode': mode })),
    trace('fenced-redlock:claiming', ({ token }) => start('fence claim', token.keys)),
    trace('fenced-redlock:writing', ({ token, method }) => start(`fence ${method}`, token.keys)),
  ]);
}

/** A tracing channel publishes one context object when a call starts, and the same when it has settled. */
function trace<Name extends keyof Traces>(name: Name, start: (call: Traces[Name]) => Span): Stop {
  const spans = new WeakMap<object, Span>();
  return stopAll([
    listen<Traces[Name]>(`tracing:${name}:start`, (call) => spans.set(call, start(call))),
    listen<{ error: Error & { code?: string } }>(`tracing:${name}:error`, (call) => {
      // The work of a transaction may throw anything.
      const { code, name, message } = Object(call.error);
      spans.get(call)?.recordException(call.error ?? 'no error given');
      spans
        .get(call)
        ?.setAttribute('error.type', code ?? name)
        .setStatus({ code: SpanStatusCode.ERROR, message });
    }),
    listen<object>(`tracing:${name}:asyncEnd`, (call) => spans.get(call)?.end()),
  ]);
}

const on = <Name extends keyof Messages>(name: Name, record: (message: Messages[Name]) => void) =>
  listen(name, record);

function listen<Message>(name: string, handle: (message: Message) => void): Stop {
  const listener = (message: unknown) => handle(message as Message);
  subscribe(name, listener);
  return () => unsubscribe(name, listener);
}

function stopAll(stops: Stop[]): Stop {
  return () => {
    for (const stop of stops) stop();
  };
}
