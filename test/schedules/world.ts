import type { Locker } from '../../packages/lock/src/locker.ts';
import type { Actor } from './actor.ts';
import type { Connection } from './connection.ts';
import { exclude, type Founding, type Issue, type Tenure } from './history.ts';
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
  readonly foundings: Founding[];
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
 * A snapshot can have a counter above an exclusive token that no later holder has put there: a failed attempt's,
 * or one from before a wipe. The node cannot tell it from a later holder's, and refuses the reclaim.
 */
export function meetsMisleadingCounter({ nodes, tenures }: World, { token, from }: Tenure): boolean {
  if (token.mode === 'shared') return false;
  return nodes
    .flatMap(({ restoredCounters }) => restoredCounters)
    .filter(({ key, counter }) => counter > token.value && token.keys.some((own) => PREFIX + own === key))
    .some(
      ({ at }) =>
        !tenures.some(
          (later) =>
            later.from > from &&
            later.from < at &&
            later.token.owner !== token.owner &&
            exclude(token, later.token),
        ),
    );
}
