export interface Votes {
  readonly granted: number;
  readonly refused: number;
  /** Nodes that failed or fell silent. Each may have granted all the same. */
  readonly unknown: number;
}

/**
 * - `granted`: a majority granted.
 * - `refused`: so many refused that no majority can have granted.
 * - `split`: a majority answered, yet the outcome lies with the unknown votes.
 * - `unreachable`: no majority answered.
 */
export type Verdict = 'granted' | 'refused' | 'split' | 'unreachable';

export const majorityOf = (nodes: number): number => (nodes >> 1) + 1;

/** The verdict, or undefined while the votes still out can change what the caller should do. */
export function tally(nodes: number, { granted, refused, unknown }: Votes): Verdict | undefined {
  const majority = majorityOf(nodes);
  if (granted >= majority) return 'granted';
  if (nodes - refused < majority) return 'refused';
  if (nodes - unknown < majority) return 'unreachable';
  if (nodes - refused - unknown < majority && granted + refused >= majority) return 'split';
  return undefined;
}
