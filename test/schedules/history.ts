import type { TokenJson } from '../../packages/lock/src/values/token.ts';

/** A token, and when its call began and returned. */
export interface Issue {
  readonly token: TokenJson;
  readonly calledAt: number;
  readonly returnedAt: number;
}

/** The time for which a caller was told that nobody else would have its keys. */
export interface Tenure {
  readonly token: TokenJson;
  readonly calledAt: number;
  readonly from: number;
  /** As far as it could count on its lease, and had not let it go. */
  until: number;
  /** As far as `minHoldMs` keeps the keys taken. */
  minimumUntil: number;
}

/** All nodes were blank, and a locker that knew no better founded them. Earlier leases are then not protected. */
export interface Founding {
  /** When the last of the nodes forgot. */
  readonly forgotAt: number;
  readonly at: number;
}

const meet = <T>(some: readonly T[] = [], others: readonly T[] = []) =>
  some.some((one) => others.includes(one));

/** Sharers exclude each other only by having the same permit. */
export const exclude = (one: TokenJson, other: TokenJson): boolean =>
  meet(one.keys, other.keys) &&
  (one.mode !== 'shared' || other.mode !== 'shared' || meet(one.permits, other.permits));

/** Each pair that may not hold together, in the order recorded. */
function* rivals<T extends { token: TokenJson }>(records: readonly T[]): Generator<[T, T]> {
  for (const [index, later] of records.entries()) {
    for (const earlier of records.slice(0, index)) {
      if (exclude(earlier.token, later.token)) yield [earlier, later];
    }
  }
}

export const describe = ({ value, keys, owner, permits }: TokenJson) =>
  `token ${value} for ${keys}${permits ? ` with permits ${permits}` : ''} (${owner})`;

/** `issues` are in the order in which they returned. */
export function* tokenViolations(issues: readonly Issue[]): Generator<string> {
  for (const [earlier, later] of rivals(issues)) {
    const pair = `${describe(earlier.token)}, then ${describe(later.token)}`;
    if (earlier.token.value === later.token.value) yield `same token twice: ${pair}`;
    else if (earlier.returnedAt <= later.calledAt && earlier.token.value > later.token.value) {
      yield `tokens went backwards: ${pair}`;
    }
  }
}

function haveFoundingBetween(earlier: Tenure, later: Tenure, foundings: readonly Founding[]): boolean {
  const calledAt = Math.min(earlier.calledAt, later.calledAt);
  return foundings.some(({ forgotAt, at }) => calledAt <= forgotAt && at <= later.from);
}

/** Whether a founding has let in both this tenure and a rival's, so that one of the two must lose its lease. */
export function clashesAfterFounding(
  tenure: Tenure,
  tenures: readonly Tenure[],
  foundings: readonly Founding[],
): boolean {
  return rivals(tenures).some(
    ([earlier, later]) =>
      (earlier === tenure || later === tenure) &&
      later.from < Math.max(earlier.until, earlier.minimumUntil) &&
      haveFoundingBetween(earlier, later, foundings),
  );
}

/** `tenures` are in the order in which they began. */
export function* overlaps(tenures: readonly Tenure[], foundings: readonly Founding[]): Generator<string> {
  for (const [earlier, later] of rivals(tenures)) {
    if (haveFoundingBetween(earlier, later, foundings)) continue;
    const pair = `${describe(earlier.token)} and ${describe(later.token)} at ${later.from} ms`;
    if (later.from < earlier.until) yield `two holders: ${pair}`;
    else if (later.from < earlier.minimumUntil) yield `taken before minHoldMs: ${pair}`;
  }
}
