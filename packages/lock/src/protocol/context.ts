import type { Membership } from '../quorum/membership.ts';
import type { Quorum } from '../quorum/quorum.ts';
import type { SharedTime } from '../quorum/shared-time.ts';
import type { NewOwner } from '../values/owner.ts';
import type { Fence } from './fence.ts';

/** What the protocol's steps need of a locker. */
export interface Context {
  readonly lockerId: string;
  readonly label: string;
  readonly quorum: Quorum;
  readonly membership: Membership;
  readonly time: SharedTime;
  readonly fences: readonly Fence[];
  readonly newOwner: NewOwner;
  /** Where to look for permits. It moves on by each weight, so that this locker's calls want different ones. */
  nextPermit(weight: number): number;
  /** Aborts when the locker is closed. */
  readonly closing: AbortSignal;
}
