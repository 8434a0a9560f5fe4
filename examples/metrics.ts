import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { Meter } from '@opentelemetry/api';
import type { DiagnosticMessages } from 'fenced-redlock/lock';

/** Reports every locker in this process to OpenTelemetry. Returns the function that stops it. */
export function recordLockMetrics(meter: Meter): () => void {
  const waited = meter.createHistogram('lock.wait.duration', { unit: 'ms' });
  const held = meter.createHistogram('lock.hold.duration', { unit: 'ms' });
  const losses = meter.createCounter('lock.losses');
  const nodeFailures = meter.createCounter('lock.node.failures');

  // Keys are no attributes: each would become a time series of its own.
  const stops = [
    on('fenced-redlock:acquire', ({ waitedMs }) => waited.record(waitedMs)),
    on('fenced-redlock:release', ({ heldMs }) => held.record(heldMs)),
    on('fenced-redlock:loss', ({ error }) => losses.add(1, { reason: error.reason })),
    on('fenced-redlock:node-failure', ({ node }) => nodeFailures.add(1, { node })),
  ];
  return () => {
    for (const stop of stops) stop();
  };
}

function on<Name extends keyof DiagnosticMessages>(
  name: Name,
  record: (message: DiagnosticMessages[Name]) => void,
) {
  const listener = (message: unknown) => record(message as DiagnosticMessages[Name]);
  subscribe(name, listener);
  return () => unsubscribe(name, listener);
}
