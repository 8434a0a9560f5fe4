import type { Round } from '../quorum/round.ts';
import type { Footprint } from '../store/command.ts';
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

/** An issued or adopted token, and the lease behind it. */
export interface Grant {
  readonly token: TokenJson;
  readonly footprint: Footprint;
  readonly asked: Moment;
  /** The round in which the nodes gave it. */
  readonly round: Round;
}

export const NO_PERMITS: readonly number[] = [];
