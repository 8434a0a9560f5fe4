/** The base of every error that the fence raises. Errors of your own SQL come through unchanged. */
export abstract class FenceError extends Error {
  abstract readonly code: string;
}

/** A newer token has been claimed and nothing was written. Acquire again, and read again. */
export class StaleTokenError extends FenceError {
  override readonly name = 'StaleTokenError';
  readonly code = 'STALE_TOKEN';
  readonly key: string;
  readonly offered: number;
  /** The key's fence. A refused claim gives the highest among its keys, so any token above it passes. */
  readonly current: number;

  constructor({ key, offered, current }: { key: string; offered: number; current: number }) {
    super(`Token ${offered} is stale: the fence of ${JSON.stringify(key)} is at ${current}. Acquire again.`);
    this.key = key;
    this.offered = offered;
    this.current = current;
  }
}

/** The token never reached this fence, so what its holder read may be out of date. Nothing was written. */
export class UnclaimedTokenError extends FenceError {
  override readonly name = 'UnclaimedTokenError';
  readonly code = 'UNCLAIMED_TOKEN';
  readonly key: string;
  readonly offered: number;

  constructor({ key, offered }: { key: string; offered: number }) {
    super(
      `Token ${offered} was never claimed for ${JSON.stringify(key)} in this database. ` +
        'Pass `fence` to createLocker, and acquire before you begin a transaction. If you do, the claim was ' +
        'lost in a restore from an older backup or in a failover: acquire again, and read again.',
    );
    this.key = key;
    this.offered = offered;
  }
}

/** An older holder's transaction kept the claim out. Try again later. */
export class FenceBusyError extends FenceError {
  override readonly name = 'FenceBusyError';
  readonly code = 'FENCE_BUSY';
  /** The backends that were in the way, as far as they are known. */
  readonly pids: readonly number[];
  /** Whether the claim failed for want of the right to end them, rather than of time. */
  readonly denied: boolean;
  /** The backends that the claim's last attempt ended. */
  readonly evicted: readonly number[];

  constructor(detail: { pids: readonly number[]; denied: boolean; evicted?: readonly number[] }) {
    const { pids, denied, evicted = [] } = detail;
    const holder = pids.length > 0 ? `Postgres backend ${pids.join(', ')}` : 'another transaction';
    const why = denied ? 'this role may not end it. Grant it pg_signal_backend' : 'the claim ran out of time';
    super(`The fence is held by ${holder}, and ${why}.`);
    this.pids = pids;
    this.denied = denied;
    this.evicted = evicted;
  }
}

/** Postgres could not be reached, or did not answer in time. No write of yours was sent. */
export class FenceUnavailableError extends FenceError {
  override readonly name = 'FenceUnavailableError';
  readonly code = 'FENCE_UNAVAILABLE';

  constructor(cause: unknown) {
    super(`Postgres is unavailable: ${describe(cause)}`, { cause });
  }
}

/** `close()` has been called on the fence. */
export class FenceClosedError extends FenceError {
  override readonly name = 'FenceClosedError';
  readonly code = 'FENCE_CLOSED';

  constructor() {
    super('The fence has been closed.');
  }
}

/** The write may or may not commit. Do not repeat it under this token: acquire again, then read. */
export class OutcomeUnknownError extends FenceError {
  override readonly name = 'OutcomeUnknownError';
  readonly code = 'OUTCOME_UNKNOWN';

  constructor(cause: unknown) {
    super(
      `The write may or may not have committed (${describe(cause)}). ` +
        'Do not repeat it under this token: acquire again, then read what happened.',
      { cause },
    );
  }
}

/** The transaction is certain not to commit: its connection was lost, or an error in it was swallowed. */
export class RolledBackError extends FenceError {
  override readonly name = 'RolledBackError';
  readonly code = 'ROLLED_BACK';

  constructor(cause: unknown, reason = describe(cause)) {
    super(`The transaction was rolled back: ${reason}`, { cause });
  }
}

/** There is no open transaction for the guard or the statement to run in. */
export class NotInTransactionError extends FenceError {
  override readonly name = 'NotInTransactionError';
  readonly code = 'NOT_IN_TRANSACTION';
}

/** A protected table refused a write that was not guarded for its row's key. */
export class UnguardedWriteError extends FenceError {
  override readonly name = 'UnguardedWriteError';
  readonly code = 'UNGUARDED_WRITE';
}

/** The fence is missing from the database or needs an upgrade, or this role has not been granted its use. */
export class NotInstalledError extends FenceError {
  override readonly name = 'NotInstalledError';
  readonly code = 'NOT_INSTALLED';
}

/** A newer release of this package installed the fence. Upgrade the package. */
export class SchemaTooNewError extends FenceError {
  override readonly name = 'SchemaTooNewError';
  readonly code = 'SCHEMA_TOO_NEW';
}

/** The server speaks Postgres's protocol, but does not lock and read as the fence needs it to. */
export class UnsupportedDatabaseError extends FenceError {
  override readonly name = 'UnsupportedDatabaseError';
  readonly code = 'UNSUPPORTED_DATABASE';
}

/** One transaction was guarded by so many tokens that it would crowd Postgres's lock table. */
export class TooManyGuardsError extends FenceError {
  override readonly name = 'TooManyGuardsError';
  readonly code = 'TOO_MANY_GUARDS';
}

/** An argument was refused, and nothing was changed. */
export class InvalidArgumentError extends FenceError {
  override readonly name = 'InvalidArgumentError';
  readonly code = 'INVALID_ARGUMENT';
}

function describe(cause: unknown): string {
  // Node reports a host whose addresses all refuse as an AggregateError with no message.
  if (cause instanceof AggregateError) return cause.errors.map(describe).join('; ');
  return cause instanceof Error ? cause.message : String(cause);
}
