import type { Round } from '../quorum/round.ts';
import type { Footprint } from '../store/command.ts';
import { validUntil } from '../time/validity.ts';
import type { TokenJson } from '../values/token.ts';
import type { Context } from './context.ts';

/** When something was asked of the nodes. */
export interface Moment {
  /** On the monotonic clock. */
  readonly at: number;
  /** The time that the monotonic clock had skipped by then; see `WallClock`. */
  readonly skippedMs: number;
  /** How often the nodes had changed by then; see `Membership`. */
  readonly changes: number;
}

export function momentNow({ quorum, time, membership }: Context): Moment {
  const at = quorum.clock.nowMs();
  return { at, skippedMs: time.wall.skippedMs(at), changes: membership.changes };
}

/** Whether a lease of this length, asked for then, is over by either clock. */
export const hasRunOut = (asked: Moment, ttlMs: number, now: Moment): boolean =>
  now.at + now.skippedMs - asked.skippedMs >= validUntil(asked.at, ttlMs);

/** An issued or adopted token, and the lease behind it. */
export interface Grant {
  readonly token: TokenJson;
  readonly footprint: Footprint;
  readonly asked: Moment;
  /** The round in which the nodes gave it. */
  readonly round: Round;
}

export const NO_PERMITS: readonly number[] = [];
