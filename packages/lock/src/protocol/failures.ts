import {
  type BusyHolder,
  describeKeys,
  InvalidArgumentError,
  LockerClosedError,
  type NodeFailure,
  NoQuorumError,
  TokensExhaustedError,
} from '../errors.ts';
import type { Round } from '../quorum/round.ts';
import type { Failed } from '../store/answer.ts';
import { readHolder } from '../values/owner.ts';
import type { Context } from './context.ts';

/** Throws if the keys cannot be locked on these nodes. */
export function checkLockable({ quorum, membership }: Context, keys: readonly string[]): void {
  if (membership.error) throw membership.error;
  if (keys.length === 1) return;
  for (const store of quorum.stores) {
    const slot = store.slotOf(keys[0] as string);
    if (keys.every((key) => store.slotOf(key) === slot)) continue;
    const problem = 'are in different Cluster slots; give them one hash tag, as in {bank}:1 and {bank}:2';
    throw new InvalidArgumentError('keys', problem);
  }
}

/** The error for a round that failed in a way that no retry mends, if it did. */
export function fatalError(
  { membership }: Context,
  { fatal, footprint: { keys } }: Round,
): Error | undefined {
  if (fatal === 'exhausted') return new TokensExhaustedError(keys);
  if (!fatal) return membership.error;
  const problem =
    'names a Redis key that has no TTL or is no string, so it is data, not a lock; use a prefix';
  return new InvalidArgumentError('key', `${describeKeys(keys)} ${problem}`);
}

export function failureOf(node: string, { error: cause, recoveringMs }: Failed): NodeFailure {
  return { node, cause, recoveringMs };
}

/** The error for a round that had too few answers. */
export function outageError(
  { quorum, membership }: Context,
  round: Round,
  keys = round.footprint.keys,
): Error {
  if (quorum.isClosed) return new LockerClosedError();
  const failures = quorum.stores.flatMap(({ address }, node): NodeFailure[] => {
    const answer = round.answers[node];
    return answer?.type === 'failed' ? [failureOf(address, answer)] : [];
  });
  return membership.error ?? new NoQuorumError(keys, failures);
}

/** The holder that most of the round's refusals name. */
export function blockerIn(round: Round | undefined): string | undefined {
  const named = round?.answers.flatMap((answer) => (answer?.type === 'refused' && answer.holder) || []) ?? [];
  const count = (holder: string) => named.filter((other) => other === holder).length;
  return named.toSorted((a, b) => count(b) - count(a))[0];
}

export function holderIn({ lockerId }: Context, round: Round | undefined): BusyHolder | null {
  const holder = blockerIn(round);
  if (holder === undefined) return null;
  const parts = readHolder(holder);
  return { owner: parts.owner, label: parts.label, isThisLocker: parts.lockerId === lockerId };
}
