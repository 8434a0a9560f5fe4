/** The base of every error that this package throws. Decide by `code` or by subclass, not by message. */
export abstract class LockError extends Error {
  abstract readonly code:
    | 'LOCK_BUSY'
    | 'NO_QUORUM'
    | 'LOCK_LOST'
    | 'INVALID_ARGUMENT'
    | 'LOCKER_CLOSED'
    | 'OVERLOADED'
    | 'TOKENS_EXHAUSTED';
}

/** Who had a key that could not be locked. Of several sharers, it is one. */
export interface BusyHolder {
  readonly owner: string;
  /** Null for a lock that another library took. */
  readonly label: string | null;
  readonly isThisLocker: boolean;
}

/** Someone else held the key, or was ahead in line, for the whole wait. Try again later. */
export class LockBusyError extends LockError {
  override readonly name = 'LockBusyError';
  readonly code = 'LOCK_BUSY';
  readonly keys: readonly string[];
  /** Null if only an earlier waiter was in the way. */
  readonly holder: BusyHolder | null;

  constructor(keys: readonly string[], waitMs: number, holder: BusyHolder | null = null) {
    super(`Could not lock ${describeKeys(keys)} within ${waitMs} ms: ${describeHolder(holder)}`);
    this.keys = keys;
    this.holder = holder;
  }
}

function describeHolder(holder: BusyHolder | null): string {
  if (!holder) return 'held or awaited by another owner';
  if (holder.label === null) return 'held by another library';
  const label = JSON.stringify(holder.label);
  return holder.isThisLocker
    ? `held by this locker (${label}). A call inside the holder's own work needs withFenced and reentrant: true`
    : `held by ${label}`;
}

/** Why one node gave no vote. */
export interface NodeFailure {
  /** The node's address, without credentials. */
  readonly node: string;
  readonly cause: Error;
  /** Set if the node is in recovery: how long that still takes. */
  readonly recoveringMs?: number | undefined;
}

/** Too few nodes answered to decide. This is an outage, and says nothing about who holds the key. */
export class NoQuorumError extends LockError {
  override readonly name = 'NoQuorumError';
  readonly code = 'NO_QUORUM';
  readonly failures: readonly NodeFailure[];
  /** What went wrong: the message without its advice. */
  readonly problem: string;

  constructor(keys: readonly string[], failures: readonly NodeFailure[]) {
    const causes = failures.map(({ node, cause }) => `${node}: ${cause.message}`).join('; ');
    const problem = `No majority of Redis nodes answered for ${describeKeys(keys)} (${causes})`;
    const hasRecovery = failures.some(({ recoveringMs }) => recoveringMs);
    super(hasRecovery ? `${problem}. The recoveryMs option sets how long a recovery lasts` : problem);
    this.failures = failures;
    this.problem = problem;
  }
}

const LOSSES = {
  expired: 'it expired',
  gone: 'a majority of nodes no longer has it',
  refused: 'a fence refused its token',
  released: 'it was released',
  closed: 'its locker was closed',
  'max-hold': 'it reached maxHoldMs',
  'too-slow': 'it ran out before its token was issued; raise ttlMs',
};

/** How a lease ended. */
export type LossReason = keyof typeof LOSSES;

/** The lease is over, and never comes back. Stop working, or acquire again and read again. */
export class LockLostError extends LockError {
  override readonly name = 'LockLostError';
  readonly code = 'LOCK_LOST';
  readonly keys: readonly string[];
  readonly reason: LossReason;

  constructor(keys: readonly string[], reason: LossReason, cause?: Error) {
    const detail = cause
      ? `. ${reason === 'expired' ? 'The last renewal failed: ' : ''}${cause.message}`
      : '';
    super(`The lease on ${describeKeys(keys)} is over: ${LOSSES[reason]}${detail}`, cause && { cause });
    this.keys = keys;
    this.reason = reason;
  }
}

/** An argument or the configuration is wrong. Trying again will not help. */
export class InvalidArgumentError extends LockError {
  override readonly name = 'InvalidArgumentError';
  readonly code = 'INVALID_ARGUMENT';
  /** The argument's name, such as `ttlMs` or `nodes[2]`. */
  readonly argument: string;
  /** What is wrong with it: the message without the name. */
  readonly problem: string;
  /** For a server that was given twice, its first place in the list, such as `nodes[0]`. */
  readonly sameAs: string | undefined;

  constructor(argument: string, problem: string, sameAs?: string) {
    super(`${argument} ${problem}`);
    this.argument = argument;
    this.problem = problem;
    this.sameAs = sameAs;
  }
}

/** `close()` was called on the locker. */
export class LockerClosedError extends LockError {
  override readonly name = 'LockerClosedError';
  readonly code = 'LOCKER_CLOSED';

  constructor() {
    super('The locker is closed');
  }
}

/** The locker has too many acquisitions pending. Shed load. */
export class OverloadedError extends LockError {
  override readonly name = 'OverloadedError';
  readonly code = 'OVERLOADED';

  constructor(pending: number) {
    super(`This locker has ${pending} acquisitions pending and cannot serve another; let some finish first`);
  }
}

/** The key's next token would not be a safe integer, so a counter or a fence holds a corrupt value. */
export class TokensExhaustedError extends LockError {
  override readonly name = 'TokensExhaustedError';
  readonly code = 'TOKENS_EXHAUSTED';

  constructor(keys: readonly string[]) {
    super(`The next token for ${describeKeys(keys)} would be above Number.MAX_SAFE_INTEGER`);
  }
}

export function sameServerError(one: number, other: number): InvalidArgumentError {
  const first = `nodes[${Math.min(one, other)}]`;
  const problem = `is the same server or Cluster as ${first}, so it is not an independent vote`;
  return new InvalidArgumentError(`nodes[${Math.max(one, other)}]`, problem, first);
}

/** Quotes keys, so that a key cannot forge a log line. */
export function describeKeys(keys: readonly string[]): string {
  const shown = keys.slice(0, 3).map((key) => JSON.stringify(key));
  return shown.join(', ') + (keys.length > 3 ? ` and ${keys.length - 3} more` : '');
}
