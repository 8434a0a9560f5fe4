import { majorityOf } from '../quorum/tally.ts';
import type { Mode } from '../values/token.ts';

/** Who holds a key. */
export interface Holder {
  readonly owner: string;
  /** The holder's label; null for a lock taken by another library. */
  readonly label: string | null;
  /** The token's value; null if another library holds it, or the nodes do not agree on it yet. */
  readonly token: number | null;
  readonly remainingMs: number;
  /** When it was acquired, in milliseconds since the epoch; null if that is not known. */
  readonly since: number | null;
  /** The numbers of its permits; empty unless it holds a semaphore. */
  readonly permits: readonly number[];
}

/** One locker's callers that wait for a key in the same way. */
export interface WaitingCallers {
  readonly label: string;
  readonly mode: Mode;
  readonly callers: number;
  /** When the first of them arrived, in milliseconds since the epoch. */
  readonly since: number;
}

/** A held key has the fields of its first holder, which for an exclusive lock is the only one. */
export type Held = {
  readonly state: 'held';
  readonly mode: Mode;
  readonly holders: readonly Holder[];
} & Holder;

interface Line {
  /** How many callers are in line, in all processes. */
  readonly waiters: number;
  /** Who they are, front first. */
  readonly waiting: readonly WaitingCallers[];
}

interface Answered extends Line {
  /** For how much longer the node grants no new locks, because it may have forgotten some. */
  readonly recoveringMs: number;
  /** False where `INFO` is forbidden: a restart from a snapshot, or a failover, then goes unnoticed. */
  readonly detectsRestarts: boolean;
}

/** What one node says about a key. */
export type NodeStatus = { readonly node: string } & (
  | (Held & Answered)
  | ({ readonly state: 'free' } & Answered)
  | { readonly state: 'unknown'; readonly error: Error }
);

/** What the nodes say together: `held` by the owners that have a majority, `free` on a majority, or `unknown`. */
export type KeyStatus = { readonly key: string; readonly nodes: readonly NodeStatus[] } & Line &
  (Held | { readonly state: 'free' | 'unknown' });

export const held = (mode: Mode, holders: readonly Holder[]): Held => ({
  state: 'held',
  mode,
  ...(holders[0] as Holder),
  holders,
});

export function keyStatus(key: string, nodes: readonly NodeStatus[]): KeyStatus {
  const majority = majorityOf(nodes.length);
  const answered = nodes.filter((node) => node.state !== 'unknown');
  const { waiters = 0, waiting = [] } = answered.toSorted((a, b) => b.waiters - a.waiters)[0] ?? {};
  const line = { waiters, waiting };

  const copiesByOwner = new Map<string, { mode: Mode; copies: Holder[] }>();
  for (const node of answered) {
    if (node.state !== 'held') continue;
    for (const holder of node.holders) {
      const found = copiesByOwner.getOrInsert(holder.owner, { mode: node.mode, copies: [] });
      found.copies.push(holder);
    }
  }
  const agreed = [...copiesByOwner.values()].filter(({ copies }) => copies.length >= majority);
  const holders = agreed.map(({ copies }) => byMajority(copies, majority));
  holders.sort((a, b) => (a.since ?? 0) - (b.since ?? 0));
  if (agreed[0]) return { key, ...held(agreed[0].mode, holders), ...line, nodes };

  const free = answered.filter((node) => node.state === 'free').length;
  return { key, state: free >= majority ? 'free' : 'unknown', ...line, nodes };
}

/** The lease lasts as long as a majority has the key, and a majority stands at the token. */
function byMajority(copies: readonly Holder[], majority: number): Holder {
  const agreedOn = (field: keyof Holder) =>
    copies.find((one) => copies.filter((other) => `${other[field]}` === `${one[field]}`).length >= majority);
  const first = copies[0] as Holder;
  return {
    ...first,
    label: (agreedOn('label') ?? first).label,
    token: agreedOn('token')?.token ?? null,
    remainingMs: copies.map(({ remainingMs }) => remainingMs).sort((a, b) => b - a)[majority - 1] as number,
    permits: (agreedOn('permits') ?? first).permits,
  };
}
