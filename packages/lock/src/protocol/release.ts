import type { Quorum } from '../quorum/quorum.ts';
import type { Round } from '../quorum/round.ts';
import type { Footprint } from '../store/command.ts';
import { OPERATIONS } from '../store/operations.ts';

const NO_ARGS = {};

/** Removes the holder from its keys. The round is granted if a majority still had them all. */
export function release(quorum: Quorum, footprint: Footprint, limitMs: number): Round {
  footprint.hasEnded = true;
  return quorum.ask(OPERATIONS.release, footprint, NO_ARGS, Math.max(limitMs, quorum.timeoutMs));
}

/** Releases without waiting, on every node that may have granted, whether or not it was heard. */
export function abandon(quorum: Quorum, footprint: Footprint): void {
  if (footprint.hasEnded) return;
  footprint.hasEnded = true;
  quorum.tell(OPERATIONS.release, footprint, NO_ARGS);
}
