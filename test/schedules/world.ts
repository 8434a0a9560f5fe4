import type { Locker } from '../../packages/lock/src/locker.ts';
import type { TokenJson } from '../../packages/lock/src/values/token.ts';
import type { Actor } from './actor.ts';
import type { Connection } from './connection.ts';
import type { Issue, Tenure } from './history.ts';
import { PREFIX } from './names.ts';
import type { Faults, Plan } from './plan.ts';
import type { Simulation } from './simulation.ts';
import type { VirtualNode } from './virtual-node.ts';

export interface Client {
  readonly actor: Actor;
  readonly locker: Locker;
  readonly connections: readonly Connection[];
  /** Set as soon as its locker is told to close. */
  isClosed: boolean;
}

/** Everything in one schedule. */
export interface World {
  readonly simulation: Simulation;
  readonly plan: Plan;
  /** The plan's, until the schedule ends them. */
  faults: Faults;
  /** How often each fault has struck, and each kind of use has been made. */
  readonly counts: Record<string, number>;
  readonly nodes: readonly VirtualNode[];
  /** Those that have started so far. */
  readonly clients: Client[];
  readonly issues: Issue[];
  readonly tenures: Tenure[];
  readonly violations: string[];
}

export function count({ counts }: World, name: string): void {
  counts[name] = (counts[name] ?? 0) + 1;
}

export function strikes(world: World, fault: keyof Faults): boolean {
  if (!world.simulation.random.chance(world.faults[fault])) return false;
  count(world, fault);
  return true;
}

/**
 * A counter that is ahead of the clocks can be wiped, and then brought back by a snapshot. It passes for a
 * later holder's, so the node refuses to reclaim a token from in between.
 */
export function meetsRevivedCounter({ nodes }: World, { keys, value }: TokenJson): boolean {
  return nodes.some(({ revivedCounters }) =>
    keys.some((key) => (revivedCounters.get(PREFIX + key) ?? 0) > value),
  );
}
