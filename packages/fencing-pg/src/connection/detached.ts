import { AsyncResource } from 'node:async_hooks';

const atStartUp = new AsyncResource('fenced-redlock');

/** Runs work that serves many callers outside the async context, and so the trace, of any one of them. */
export function detached<T>(work: () => T): T {
  return atStartUp.runInAsyncScope(work);
}
