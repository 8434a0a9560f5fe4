import { LockerClosedError, LockLostError } from '../errors.ts';
import type { Token } from '../hold/token.ts';
import { onAbort } from '../toolkit/on-abort.ts';
import type { CheckedOptions } from '../values/options.ts';
import type { Acquirer, Work } from './acquirer.ts';

/** An endless wait rides out outages by itself. These are the passing failures that still end one. */
const PASSING = new Set(['FENCE_BUSY', 'OVERLOADED', 'NO_QUORUM', 'FENCE_UNAVAILABLE', 'LOCK_LOST']);
const PAUSE_MS = 250;

/** How the work of one term ended, and whether it was still leading then. */
type Term<T> = { wasLeading: boolean } & ({ value: T } | { error: unknown });

/** Campaigns, runs `work` while it leads, and campaigns again after each loss. */
export async function lead<T>(
  acquirer: Acquirer,
  key: string,
  options: CheckedOptions,
  work: Work<T>,
): Promise<T | undefined> {
  const { signal } = options;
  const { closing } = acquirer.context;
  // A call inside a section that holds the key has only that section's lease, so it cannot campaign again.
  const enclosingHold = () => acquirer.reentry?.holding([key])?.hold;
  const serve: Work<Term<T>> = async (token) => {
    const outcome = await (async () => work(token))().then(
      (value) => ({ value }),
      (error) => ({ error }),
    );
    const isInDoubt = 'error' in outcome && !token.signal.aborted;
    return { ...outcome, wasLeading: isInDoubt ? await isConfirmed(token) : token.remainingMs > 0 };
  };

  while (!signal?.aborted) {
    let term: Term<T>;
    try {
      term = await acquirer.during([key], options, serve);
    } catch (error) {
      if (signal?.aborted) break;
      if (!PASSING.has(Object(error).code) || enclosingHold()) throw error;
      await pause(acquirer, signal);
      continue;
    }
    // What work throws after a loss is about that loss, and what it returns may be unfinished.
    if (!term.wasLeading) {
      const hold = enclosingHold();
      if (!hold || signal?.aborted) continue;
      if (hold.remainingMs <= 0)
        throw hold.endReason ? hold.lossError() : new LockLostError([key], 'expired');
    }
    if ('value' in term) return term.value;
    const isOurAbort = signal?.aborted && [term.error, Object(term.error).cause].includes(signal.reason);
    if (isOurAbort) break;
    const isClosing =
      closing.aborted && [term.error, Object(term.error).cause].some((one) => one?.reason === 'closed');
    throw isClosing ? new LockerClosedError() : term.error;
  }
  return undefined;
}

/** Work can fail from a loss before its lease hears of it, as when `forceRelease` has its transaction ended. */
const isConfirmed = (token: Token): Promise<boolean> =>
  token.extend().then(
    () => true,
    () => false,
  );

async function pause({ context }: Acquirer, signal: AbortSignal | undefined): Promise<void> {
  const aborted = Promise.withResolvers<void>();
  const stopListening = signal && onAbort(signal, aborted.resolve);
  await context.quorum.pauses.wait(PAUSE_MS, aborted.promise);
  stopListening?.();
}
