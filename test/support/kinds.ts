import { DEPOSIT } from './bank.ts';
import { LONG } from './rivals.ts';

/** For a locker whose leases and waits outlast anything that a loaded machine does to a test. */
export const PATIENT = { ...LONG, waitMs: 30_000, timeoutMs: 10_000 };

/** The options that ask for each kind of lock. */
export const KINDS = { exclusive: {}, shared: { mode: 'shared' }, permit: { limit: 2 } };

/** Makes one guarded write under each token. Gives `written`, or the error's code, for each. */
export const writesUnder = (fence, ...tokens) =>
  Promise.all(
    tokens.map((token) =>
      fence.fencedUpdate(token, DEPOSIT).then(
        () => 'written',
        (error) => error.code ?? error,
      ),
    ),
  );
