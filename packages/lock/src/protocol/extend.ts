import type { Round } from '../quorum/round.ts';
import type { Footprint } from '../store/command.ts';
import { OPERATIONS } from '../store/operations.ts';
import { validUntil } from '../time/validity.ts';
import type { Context } from './context.ts';
import { type Grant, type Moment, momentNow, NO_PERMITS } from './grant.ts';

/** A node that has yet to answer is `pending`, not `lacking`: asking a slow node again would slow it further. */
export type Turnout = 'all' | 'pending' | 'lacking';

/**
 * Keeps one lease's keys on the nodes: it extends them, reclaims them on nodes that have forgotten, and
 * tops up the nodes that never had them. Times here count what the monotonic clock has skipped.
 */
export class Extender {
  footprint: Footprint;
  readonly #context: Context;
  readonly #value: number;
  readonly #permits: readonly number[];
  /** The latest round, until every node has voted in it. */
  #latest: Round | undefined;
  /** The nodes that gave no vote, and have not been sent the lease since. A slow one says so a round late. */
  #lacking: Set<number> | undefined;
  readonly #grantEndsAt: number;
  /** For each node, when its last vote runs out. Most leases end before they need this. */
  #votesEndAt: number[] | undefined;

  constructor(context: Context, { token, footprint, asked, round }: Grant, ttlMs: number) {
    this.footprint = footprint;
    this.#context = context;
    this.#value = token.value;
    this.#permits = token.permits ?? NO_PERMITS;
    this.#latest = round;
    this.#grantEndsAt = validUntil(asked.at + asked.skippedMs, ttlMs);
  }

  /** How the latest round stands. Once every node has voted in it, it is no longer kept. */
  turnout(): Turnout {
    if (this.#latest?.hasDissent) return 'lacking';
    if (this.#latest && this.#latest.granted < this.#context.quorum.size) return 'pending';
    this.#votes();
    this.#latest = undefined;
    return 'all';
  }

  /** Asks that the keys last `ttlMs` more. `isLive` says whether the lease can still be counted on. */
  extend(asked: Moment, ttlMs: number, limitMs: number, isLive: () => boolean): Round {
    const { quorum } = this.#context;
    const votesEndAt = this.#votes();
    const plain = { value: this.#value, permits: this.#permits, ttlMs, mayReclaim: false };
    // A node whose vote has run out may have granted the keys to another, and then forgotten that too.
    const argsInRecovery = (node: number) => {
      const now = momentNow(this.#context);
      return now.at + now.skippedMs < (votesEndAt[node] as number) ? { ...plain, mayReclaim: true } : plain;
    };
    const endsAt = validUntil(asked.at + asked.skippedMs, ttlMs);
    const restore = (round: Round) => {
      // Only a confirmed, live lease may take the keys where they are free: else an expired one could come back.
      // A newer round may be about to find that it was forced out, so only the latest counts as confirmation.
      if (!round.isGranted || round !== this.#latest || !isLive()) return;
      const lacking = this.#lacking;
      this.#lacking = undefined;
      if (lacking) quorum.tell(OPERATIONS.restore, this.footprint, plain, (node) => !lacking.has(node));
    };
    const onAnswer = (node: number, round: Round) => {
      const answer = round.answers[node];
      if (answer?.type === 'refused' && answer.isWithdrawn) return;
      if (round.voteOf(node)) {
        votesEndAt[node] = Math.max(votesEndAt[node] as number, endsAt);
        this.#lacking?.delete(node);
      } else {
        this.#lacking ??= new Set();
        this.#lacking.add(node);
        round.over.then(restore);
      }
    };
    this.#latest = quorum.ask(OPERATIONS.extend, this.footprint, plain, limitMs, {
      argsInRecovery,
      onAnswer,
    });
    if (this.#lacking) this.#latest.over.then(restore);
    return this.#latest;
  }

  /** Leaves the keys to expire after `ttlMs`. Earlier commands ask for longer, so none is sent after this. */
  shorten(ttlMs: number): Round {
    const { quorum } = this.#context;
    this.footprint = this.footprint.restart();
    return quorum.ask(OPERATIONS.shorten, this.footprint, { ttlMs }, quorum.timeoutMs);
  }

  /** The first call, which comes while the grant is the latest round, starts from the votes in that. */
  #votes(): number[] {
    this.#votesEndAt ??= this.#context.quorum.stores.map((_, node) =>
      this.#latest?.voteOf(node) ? this.#grantEndsAt : -Infinity,
    );
    return this.#votesEndAt;
  }
}
