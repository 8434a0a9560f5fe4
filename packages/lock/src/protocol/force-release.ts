import { LockBusyError, NoQuorumError } from '../errors.ts';
import type { Round } from '../quorum/round.ts';
import { recovering } from '../store/answer.ts';
import { Footprint } from '../store/command.ts';
import { OPERATIONS } from '../store/operations.ts';
import { onAbort } from '../toolkit/on-abort.ts';
import { type Access, EXCLUSIVE } from '../values/options.ts';
import { kindOf, readHolder } from '../values/owner.ts';
import type { Context } from './context.ts';
import { failureOf, outageError } from './failures.ts';
import { claimAll } from './fence.ts';
import { snapshotsIn, statusOf, survey } from './inspect.ts';
import { Attempt } from './issue.ts';
import type { Holder } from './key-status.ts';
import { abandon } from './release.ts';
import { FRONT_OF_LINE, newTicket } from './ticket.ts';

/** Leaves a fence time to end a frozen holder's transaction. */
const LIMIT_MS = 5000;
const PAUSE_MS = 20;

const ownerOf = (holder: string): string => readHolder(holder).owner;
const holdsIn = (round: Round) => snapshotsIn(round).flatMap(({ holds }) => holds);
const isShared = (round: Round) => holdsIn(round).some(({ holder }) => kindOf(holder) !== 'exclusive');

/** Removes `owner` from the key, or every holder if none is given, and returns whether there was such a lock. */
export async function forceRelease(
  context: Context,
  key: string,
  owner: string | undefined,
): Promise<boolean> {
  const deadline = context.quorum.clock.nowMs() + LIMIT_MS;
  const seen = await look(context, key);
  if (owner !== undefined || !isShared(seen)) return breakLock(context, key, owner, seen, deadline);
  // Only an exclusive token shuts sharers out, and none can be had while new ones keep coming.
  return atFrontOfLine(context, key, async () => {
    await breakLock(context, key, owner, await look(context, key), deadline);
    return true;
  });
}

/** Keeps newcomers from the key while `work` runs, by standing first in line as a writer. */
async function atFrontOfLine<T>(context: Context, key: string, work: () => Promise<T>): Promise<T> {
  const { quorum, lockerId, label } = context;
  const footprint = quorum.footprint([key], newTicket(0, 0, `fenced-redlock:${lockerId}.force`), false);
  const place = { ...EXCLUSIVE, lifeMs: LIMIT_MS, label, callers: 1, yieldsBeforeUs: 0, blocker: '' };
  try {
    await quorum.ask(OPERATIONS.join, footprint, place, quorum.timeoutMs).over;
    return await work();
  } finally {
    footprint.hasEnded = true;
    quorum.tell(OPERATIONS.leave, footprint, {});
  }
}

/** It looks again until the holders are gone: a renewal or an `adopt` may be racing it. */
async function breakLock(
  context: Context,
  key: string,
  owner: string | undefined,
  firstSeen: Round,
  deadline: number,
): Promise<boolean> {
  const { quorum } = context;
  let seen = firstSeen;
  const first = holdsIn(seen);
  const doomed = new Set(first.map(({ holder }) => ownerOf(holder)).filter((one) => (owner ?? one) === one));
  if (doomed.size === 0 && first.length > 0) return false;
  const doomedIn = (round: Round) => holdsIn(round).filter(({ holder }) => doomed.has(ownerOf(holder)));
  /** The permits that they can still write with. */
  const permits = new Set(doomedIn(seen).flatMap((hold) => hold.permits));
  const areSharers = isShared(seen) && doomedIn(seen).every(({ holder }) => kindOf(holder) !== 'exclusive');
  function othersShareIn(round: Round): boolean {
    const status = statusOf(context, key, round);
    return (
      status.state === 'held' &&
      status.mode === 'shared' &&
      status.holders.some((one) => !doomed.has(one.owner))
    );
  }

  let isAnnounced = doomed.size === 0;
  // Also for a free key: its last holder may only be asleep, or an earlier call's claim have failed.
  for (let isFencedOff = context.fences.length === 0; ; await quorum.pauses.wait(PAUSE_MS)) {
    for (const holder of new Set(doomedIn(seen).map((hold) => hold.holder))) remove(context, seen, holder);
    try {
      // In the same batch as the removal, which leaves no gap for a waiter.
      isFencedOff ||=
        areSharers && othersShareIn(seen)
          ? await supersedePermits(context, key, permits, deadline)
          : await supersede(context, key, EXCLUSIVE, 0, deadline);
    } finally {
      // Also if the fence is down: the holder has lost the key all the same.
      if (!isAnnounced) await look(context, key).then(() => context.membership.announceBreak());
      isAnnounced = true;
    }

    seen = await look(context, key);
    if (doomedIn(seen).length === 0) {
      isFencedOff ||= await claimForNewHolder(context, key, seen, permits, deadline);
      if (isFencedOff) return doomed.size > 0;
    }
    if (quorum.clock.nowMs() >= deadline) throw new LockBusyError([key], LIMIT_MS);
  }
}

async function look(context: Context, key: string): Promise<Round> {
  const round = await survey(context, key);
  if (!round.isGranted) throw outageError(context, round);
  // The holder would reclaim the key on a recovering node, so a majority must be of others.
  const failures = statusOf(context, key, round).nodes.flatMap((node) => {
    if (node.state === 'unknown') return [{ node: node.node, cause: node.error }];
    return node.recoveringMs > 0 ? [failureOf(node.node, recovering(node.recoveringMs))] : [];
  });
  if (context.quorum.size - failures.length < context.quorum.majority)
    throw new NoQuorumError([key], failures);
  return round;
}

function remove({ quorum }: Context, seen: Round, holder: string): void {
  // A NUL, which only another library's value can have, would break the batch's format.
  if (holder.includes('\0')) return;
  const answered = seen.answers.map((answer) => (answer?.type === 'granted' ? 1 : 0));
  abandon(quorum, new Footprint(seen.footprint.keys, holder, kindOf(holder) !== 'exclusive', answered));
}

/** Only a newer token shuts the old one out, so this takes one and lets it go. */
async function supersede(
  context: Context,
  key: string,
  access: Access,
  firstPermit: number,
  deadline: number,
) {
  const attempt = new Attempt(context, [key], {
    access,
    firstPermit,
    ttlMs: LIMIT_MS,
    minHoldMs: 0,
    label: context.label,
  });
  context.closing.throwIfAborted();
  const stopListening = onAbort(context.closing, () => attempt.cancel());
  const outcome = await attempt.issue(FRONT_OF_LINE, deadline, context.closing).finally(stopListening);
  attempt.cancel();
  if (outcome.type === 'failed') throw outcome.error;
  return outcome.type === 'granted' && (outcome.grant.token.permits?.[0] ?? 0) === firstPermit;
}

/**
 * An exclusive token would shut out the sharers that stay. So each freed permit gets a successor of its own,
 * and a share without permits, which keeps nobody out, is left for the next writer to fence off.
 */
async function supersedePermits(context: Context, key: string, permits: Set<number>, deadline: number) {
  const successors = [...permits].map(async (permit) => {
    const access: Access = { kind: 'permit', limit: permit + 1, weight: 1 };
    if (await supersede(context, key, access, permit, deadline)) permits.delete(permit);
  });
  await Promise.all(successors);
  return permits.size === 0;
}

/** A new holder got in first. It may have no fence, or fail before its claim, so its token is claimed here. */
async function claimForNewHolder(
  context: Context,
  key: string,
  seen: Round,
  freedPermits: Set<number>,
  deadline: number,
) {
  const status = statusOf(context, key, seen);
  if (status.state !== 'held' || status.holders.some(({ token }) => token === null)) return false;
  const options = {
    timeoutMs: Math.max(1, deadline - context.quorum.clock.nowMs()),
    signal: context.closing,
  };
  const claim = async ({ owner, token, permits }: Holder) => {
    const sharing = status.mode === 'shared' && { mode: status.mode, ...(permits.length > 0 && { permits }) };
    const outcome = await claimAll(
      context.fences,
      { keys: [key], value: token as number, owner, ...sharing },
      options,
    );
    if (outcome.type === 'unavailable') throw outcome.error;
    if (outcome.type === 'stale') return false;
    for (const permit of permits) freedPermits.delete(permit);
    return true;
  };
  const areClaimed = (await Promise.all(status.holders.map(claim))).every(Boolean);
  // A sharer's claim shuts out only the earlier holders of its own permits.
  return areClaimed && (status.mode === 'exclusive' || freedPermits.size === 0);
}
