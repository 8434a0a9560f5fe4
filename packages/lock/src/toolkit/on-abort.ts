const listenersOf = new WeakMap<AbortSignal, Set<() => void>>();

function dispatch(this: AbortSignal): void {
  for (const listener of listenersOf.get(this) ?? []) listener();
}

/**
 * Listens for an abort, and returns the function that stops listening. All calls that share a signal
 * share one real listener: Node warns from the eleventh, and adds each in linear time.
 */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  const listeners = listenersOf.getOrInsertComputed(signal, () => new Set()).add(listener);
  if (listeners.size === 1) signal.addEventListener('abort', dispatch);
  return () => {
    if (listeners.delete(listener) && listeners.size === 0) signal.removeEventListener('abort', dispatch);
  };
}
