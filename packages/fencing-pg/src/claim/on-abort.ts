interface Listeners {
  readonly all: Set<() => void>;
  readonly notify: () => void;
}

const bySignal = new WeakMap<AbortSignal, Listeners>();

/**
 * Returns a function that stops listening. Thousands of claims may share one signal, whose own list of
 * listeners is searched at every change, so the signal gets one listener for them all.
 */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  const { all, notify } = bySignal.get(signal) ?? startList(signal);
  if (all.size === 0) signal.addEventListener('abort', notify);
  all.add(listener);
  return () => {
    if (all.delete(listener) && all.size === 0) signal.removeEventListener('abort', notify);
  };
}

function startList(signal: AbortSignal): Listeners {
  const all = new Set<() => void>();
  const notify = () => {
    for (const listener of all) listener();
  };
  bySignal.set(signal, { all, notify });
  return { all, notify };
}
