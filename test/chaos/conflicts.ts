// Which turns on one key must be kept apart: an exclusive one from all, and a permit's holders from each other.
import type { Turn } from './history.ts';

/** The highest token so far in each group of turns, such as `tenant:0` or `tenant:0 permit 2`. */
export type HighestTokens = Record<string, number>;

const permitGroups = ({ permits = [] }: Turn, key: string) =>
  permits.map((permit) => `${key} permit ${permit}`);

/** The groups that a turn belongs to. Every turn is in the one that is named by its key. */
function groupsOf(turn: Turn, key: string): string[] {
  return turn.mode === 'shared' ? [key, ...permitGroups(turn, key)] : [key, `${key} exclusive`];
}

/** The groups whose members conflict with a turn. */
function rivalGroupsOf(turn: Turn, key: string): string[] {
  return turn.mode === 'shared' ? [`${key} exclusive`, ...permitGroups(turn, key)] : [key];
}

export function inConflict(one: Turn, other: Turn, key: string): boolean {
  const groups = groupsOf(other, key);
  return rivalGroupsOf(one, key).some((group) => groups.includes(group));
}

export function noteToken(highest: HighestTokens, turn: Turn, key: string): void {
  for (const group of groupsOf(turn, key)) highest[group] = Math.max(highest[group] ?? 0, turn.token);
}

/** The highest token noted so far that conflicts with a turn, or 0. */
export function highestRival(highest: HighestTokens, turn: Turn, key: string): number {
  return Math.max(...rivalGroupsOf(turn, key).map((group) => highest[group] ?? 0));
}

/** Pairs each turn with those that it finds under way when it is granted. `endOf` says how long one lasts. */
export function* withOverlaps(turns: Turn[], endOf: (turn: Turn) => number | undefined) {
  let underWay: Turn[] = [];
  for (const turn of turns.toSorted((a, b) => a.grantedMs - b.grantedMs)) {
    if (endOf(turn) === undefined) continue;
    underWay = underWay.filter((other) => (endOf(other) as number) > turn.grantedMs);
    yield [turn, underWay.slice()] as const;
    underWay.push(turn);
  }
}
