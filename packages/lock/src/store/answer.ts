import type { LockKind } from '../values/owner.ts';

/** What one node says to one command. */
export type Answer = Granted | Refused | Failed;

/** Each field belongs to the operation that is named with it. */
export interface Granted {
  readonly type: 'granted';
  /** `acquire` and `share`: the key's counter, if it is now above the proposal. */
  readonly counter?: number;
  /** `share`: the permits' numbers. */
  readonly permits?: readonly number[];
  /** `inspect`. */
  readonly snapshot?: KeySnapshot;
  /** `heartbeat`: how many lockers with places in the line have stopped sending heartbeats. */
  readonly lapsed?: number;
  /** `heartbeat`: the locker's own places in one page of the line. */
  readonly places?: readonly { readonly name: string; readonly ticket: string }[];
}

export interface Refused {
  readonly type: 'refused';
  /** When the lease or the place that is in the way expires, which wakes nobody. */
  readonly retryAfterMs?: number;
  /** Who holds the key, if that is the reason. */
  readonly holder?: string;
  /** Given on the node's behalf, for a command that is no longer sent to it. It says nothing of what the node has. */
  readonly isWithdrawn?: true;
}

/** No vote. The node may have run the command all the same. */
export interface Failed {
  readonly type: 'failed';
  readonly error: Error;
  /** Set when no retry can mend it: the key holds the user's data, or its counter is at the maximum. */
  readonly fatal?: 'not-a-lock' | 'exhausted';
  /** Set when the node is recovering: how long that still takes. */
  readonly recoveringMs?: number;
}

export const GRANTED: Granted = { type: 'granted' };
export const REFUSED: Refused = { type: 'refused' };
export const WITHDRAWN: Refused = { type: 'refused', isWithdrawn: true };

export const failed = (error: Error): Failed => ({ type: 'failed', error });

export function recovering(leftMs: number): Failed {
  const message =
    'the node is in recovery: it may have forgotten locks in a restart, a failover or a flush, ' +
    `so it grants no new ones for another ${leftMs} ms`;
  return { ...failed(new Error(message)), recoveringMs: leftMs };
}

/** One key as one node has it. Times are on the node's clock. */
export interface KeySnapshot {
  readonly holds: readonly {
    readonly holder: string;
    readonly token: number | null;
    readonly remainingMs: number;
    readonly permits: readonly number[];
  }[];
  /** The line, front first. One place stands for all of a locker's callers that want the same. */
  readonly places: readonly {
    readonly kind: LockKind;
    readonly label: string;
    readonly callers: number;
    readonly arrivedAtUs: number;
  }[];
  /** For how much longer the node grants nothing new. */
  readonly recoveringMs: number;
}
