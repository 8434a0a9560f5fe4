import { LockBusyError, NoQuorumError } from '../errors.ts';
import type { Round } from '../quorum/round.ts';
import { Footprint } from '../store/command.ts';
import { sleep } from '../time/clock.ts';
import { onAbort } from '../toolkit/on-abort.ts';
import { type Access, EXCLUSIVE } from '../values/options.ts';
import { kindOf, readHolder } from '../values/owner.ts';
import type { Context } from './context.ts';
import { outageError } from './failures.ts';
import { claimAll } from './fence.ts';
import { snapshotsIn, statusOf, survey } from './inspect.ts';
import { Attempt } from './issue.ts';
import type { Holder } from './key-status.ts';
import { abandon } from './release.ts';
import { FRONT_OF_LINE } from './ticket.ts';

/** Leaves a fence time to end a frozen holder's transaction. */
const LIMIT_MS = 5000;
const PAUSE_MS = 20;

const ownerOf = (holder: string): string => readHolder(holder).owner;
const holdsIn = (round: Round) => snapshotsIn(round).flatMap(({ holds }) => holds);

/**
 * Removes `owner` from the key, or every holder if none is given, and returns whether there was such a lock.
 * It looks again until they are gone: a renewal or an `adopt` may be racing it.
 */
export async function forceRelease(
  context: Context,
  key: string,
  owner: string | undefined,
): Promise<boolean> {
  const { quorum } = context;
  const deadline = quorum.clock.nowMs() + LIMIT_MS;
  let seen = await look(context, key);
  const first = holdsIn(seen);
  const doomed = new Set(first.map(({ holder }) => ownerOf(holder)).filter((one) => (owner ?? one) === one));
  if (doomed.size === 0 && first.length > 0) return false;
  const doomedIn = (round: Round) => holdsIn(round).filter(({ holder }) => doomed.has(ownerOf(holder)));
  const permits = new Set(doomedIn(seen).flatMap((hold) => hold.permits));
  const status = statusOf(context, key, seen);
  const sharersStay =
    status.state === 'held' &&
    status.mode === 'shared' &&
    status.holders.some((one) => !doomed.has(one.owner));

  let isAnnounced = doomed.size === 0;
  // Also for a free key: its last holder may only be asleep, or an earlier call's claim have failed.
  for (let isFencedOff = context.fences.length === 0; ; await sleep(quorum.clock, PAUSE_MS)) {
    for (const holder of new Set(doomedIn(seen).map((hold) => hold.holder))) remove(context, seen, holder);
    try {
      // In the same batch as the removal, which leaves no gap for a waiter.
      isFencedOff ||= sharersStay
        ? await supersedePermits(context, key, permits, deadline)
        : await supersede(context, key, EXCLUSIVE, 0, deadline);
    } finally {
      // Also if the fence is down: the holder has lost the key all the same.
      if (!isAnnounced) await look(context, key).then(() => context.membership.announceBreak());
      isAnnounced = true;
    }

    seen = await look(context, key);
    if (doomedIn(seen).length === 0) {
      isFencedOff ||= await claimForNewHolder(context, key, seen, doomed, deadline);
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
    const cause = new Error(
      `the node is in recovery for another ${node.recoveringMs} ms (see the recoveryMs option)`,
    );
    return node.recoveringMs > 0 ? [{ node: node.node, cause }] : [];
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
  doomed: Set<string>,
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
    return outcome.type === 'claimed';
  };
  const others = status.holders.filter(({ owner }) => !doomed.has(owner));
  return (await Promise.all(others.map(claim))).every(Boolean);
}
