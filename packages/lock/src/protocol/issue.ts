import { LockLostError, TokensExhaustedError } from '../errors.ts';
import type { Round } from '../quorum/round.ts';
import { GRANTED } from '../store/answer.ts';
import type { Footprint } from '../store/command.ts';
import { OPERATIONS } from '../store/operations.ts';
import { validUntil } from '../time/validity.ts';
import type { Access } from '../values/options.ts';
import type { TokenJson } from '../values/token.ts';
import type { Context } from './context.ts';
import { checkLockable, fatalError, outageError } from './failures.ts';
import { claimAll } from './fence.ts';
import { type Grant, hasRunOut, momentNow, NO_PERMITS } from './grant.ts';
import { abandon } from './release.ts';

/** What is asked for. */
export interface Wanted {
  readonly access: Access;
  readonly ttlMs: number;
  readonly minHoldMs: number;
  readonly label: string;
  /** The permit number to try first. By default it varies, so that racing callers seldom want the same. */
  readonly firstPermit?: number;
}

export type Miss =
  /** `round` is the vote that was lost, if one was. */
  | { readonly type: 'busy'; readonly round?: Round }
  /** A later attempt may not meet this error. `recoveringMs` is set if nodes in recovery are among its causes. */
  | { readonly type: 'failed'; readonly error: Error; readonly recoveringMs?: number | undefined };

export type Outcome = { readonly type: 'granted'; readonly grant: Grant } | Miss;

/** A step that has begun gets this long, even if this process slept through the deadline. */
const LEAST_STEP_MS = 100;
const MAX_MARGIN = 1e6;

/** One try for a token. */
export class Attempt {
  readonly #context: Context;
  readonly #keys: readonly string[];
  readonly #wanted: Wanted;
  #footprint: Footprint | undefined;
  #isCancelled = false;

  constructor(context: Context, keys: readonly string[], wanted: Wanted) {
    this.#context = context;
    this.#keys = keys;
    this.#wanted = wanted;
  }

  /** Frees the keys at once, without waiting for the step in progress. */
  cancel(): void {
    this.#isCancelled = true;
    if (this.#footprint) abandon(this.#context.quorum, this.#footprint);
  }

  /**
   * The token protocol, as numbered in docs/guarantees.md. It gives way to the places in line before
   * `ticket`. `deadline` is on the monotonic clock, and `signal` is for the fences.
   */
  async issue(ticket: string, deadline: number, signal: AbortSignal): Promise<Outcome> {
    const context = this.#context;
    const { quorum, time, fences } = context;
    const keys = this.#keys;
    const { access, ttlMs, label } = this.#wanted;
    // Time for which this process was blocked is not held against the nodes or the fence.
    const blockedBefore = quorum.blockedMs;
    const endsAt = () => deadline + quorum.blockedMs - blockedBefore;
    const timeLeft = (now = quorum.clock.nowMs()) => Math.max(endsAt() - now, LEAST_STEP_MS);

    // A new locker must not propose by its own clock alone.
    if (!time.isKnown) {
      const pinged = await quorum.ask(
        OPERATIONS.ping,
        quorum.footprint(keys.slice(0, 1), '', false),
        {},
        timeLeft(),
      ).over;
      if (!pinged.isGranted) return this.#miss(pinged);
      checkLockable(context, keys);
    }

    let leastProposal = 0;
    // A retry that went just one above the value that it lost to could lose again to a counter that other
    // traffic is raising. So each retry leaves a wider margin.
    for (let margin = 1; !this.#isCancelled; margin = Math.min(margin * 32, MAX_MARGIN)) {
      // 1. A fresh owner and a proposal.
      const proposal = Math.max(time.proposal(), leastProposal);
      if (proposal > Number.MAX_SAFE_INTEGER) throw new TokensExhaustedError(keys);
      const owner = context.newOwner(access.kind, proposal, label);
      const footprint = quorum.footprint(keys, owner, access.kind !== 'exclusive');
      this.#footprint = footprint;
      const asked = momentNow(context);
      const expiry = validUntil(asked.at, ttlMs);
      let isIssued = false;
      try {
        // 2. Take the keys and move their counters.
        const round = await this.#take(footprint, proposal, ticket, timeLeft(asked.at)).over;
        if (!round.isGranted) return this.#miss(round);

        // 3. The token is the highest counter heard.
        const counterOf = (node: number) => {
          const vote = round.voteOf(node);
          return vote && (vote.counter ?? proposal);
        };
        let value = 0;
        let agreeing = 0;
        for (let node = 0; node < quorum.size; node++) {
          const counter = counterOf(node);
          if (counter === undefined || counter < value) continue;
          agreeing = counter === value ? agreeing + 1 : 1;
          value = counter;
        }
        const token = tokenOf(keys, value, owner, access, round.permits);

        // 4. It is issued once a majority stands at exactly that value.
        let lostTo: number | undefined;
        if (agreeing < quorum.majority) {
          const known = round.answers.map((_, node) => (counterOf(node) === value ? GRANTED : undefined));
          const args = { value, permits: round.permits ?? NO_PERMITS };
          const raised = await quorum.ask(OPERATIONS.raise, footprint, args, timeLeft(), { known }).over;
          if (raised.verdict === 'unreachable') return this.#miss(raised);
          if (!raised.isGranted) lostTo = value;
        }

        // 5. Claim it, before the holder can read anything.
        const leftMs = fences.length > 0 && lostTo === undefined ? expiry - quorum.clock.nowMs() : 0;
        if (leftMs > 0 && !this.#isCancelled) {
          const claimEndsAt = endsAt();
          const claim = await claimAll(fences, token, { timeoutMs: Math.min(leftMs, timeLeft()), signal });
          // The fence's own timer does not know that this process was blocked.
          if (claim.type === 'unavailable' && endsAt() > Math.max(claimEndsAt, quorum.clock.nowMs()))
            continue;
          if (claim.type === 'unavailable') return { type: 'failed', error: claim.error };
          if (claim.type === 'stale') lostTo = claim.current;
        }

        // 6. Any of those awaits may have outlasted the lease, by either clock.
        const now = momentNow(context);
        if (hasRunOut(asked, ttlMs, now)) {
          return { type: 'failed', error: new LockLostError(keys, 'too-slow') };
        }
        isIssued = lostTo === undefined && !this.#isCancelled;
        if (isIssued) return { type: 'granted', grant: { token, footprint, asked, round } };
        if (now.at >= endsAt()) break;
        leastProposal = (lostTo ?? 0) + margin;
      } finally {
        if (!isIssued) abandon(quorum, footprint);
      }
    }
    return { type: 'busy' };
  }

  #take(footprint: Footprint, proposal: number, ticket: string, limitMs: number): Round {
    const { quorum } = this.#context;
    const { access, firstPermit } = this.#wanted;
    // The keys outlast the lease if they must stay taken after this process has gone.
    const ttlMs = Math.max(this.#wanted.ttlMs, this.#wanted.minHoldMs);
    if (access.kind === 'exclusive')
      return quorum.ask(OPERATIONS.acquire, footprint, { ttlMs, proposal, ticket }, limitMs);
    const { limit, weight } = access;
    const args = {
      ttlMs,
      proposal,
      ticket,
      limit,
      weight,
      firstPermit: firstPermit ?? this.#context.nextPermit(weight) % Math.max(limit, 1),
    };
    return quorum.ask(OPERATIONS.share, footprint, args, limitMs);
  }

  #miss(round: Round): Miss {
    const fatal = fatalError(this.#context, round);
    if (fatal) throw fatal;
    if (round.verdict !== 'unreachable') return { type: 'busy', round };
    const recoveries = round.answers.flatMap(
      (answer) => (answer?.type === 'failed' && answer.recoveringMs) || [],
    );
    const recoveringMs = recoveries.length > 0 ? Math.max(...recoveries) : undefined;
    return { type: 'failed', error: outageError(this.#context, round, this.#keys), recoveringMs };
  }
}

function tokenOf(
  keys: readonly string[],
  value: number,
  owner: string,
  { kind }: Access,
  permits: readonly number[] | undefined,
): TokenJson {
  if (kind === 'exclusive') return { keys, value, owner };
  return permits ? { keys, value, owner, mode: 'shared', permits } : { keys, value, owner, mode: 'shared' };
}
