import type { Actor } from './actor.ts';
import { PREFIX } from './names.ts';
import type { VirtualNode } from './virtual-node.ts';
import { count, strikes, type World } from './world.ts';

const WAYS_TO_FORGET = ['wipe', 'restart', 'rollback'] as const;

/** What may happen just before a call reaches `node`. */
export function disturbNodes(world: World, node: VirtualNode): void {
  const { simulation, plan, faults } = world;
  const { random } = simulation;
  if (strikes(world, 'flush')) node.scripts.clear();
  if (strikes(world, 'evict')) node.evict(PREFIX + random.pick(...plan.keys));
  if (faults.rollback > 0 && random.chance(0.05)) node.takeSnapshot();
  for (const way of WAYS_TO_FORGET) if (strikes(world, way)) forget(world, node, way);
}

/** A holder makes few calls, so forgetting that came only with calls would seldom find a lease to lose. */
export function threatenLease(world: World, holder: Actor): void {
  const { simulation, plan, nodes } = world;
  const { random } = simulation;
  if (world.faults.ambush === 0) return;
  simulation.at(simulation.now + (random.fraction() ** 2 * plan.holdMs) / 2, undefined, () => {
    if (!strikes(world, 'ambush')) return;
    const way = random.pick(...WAYS_TO_FORGET);
    count(world, way);
    // A holder that runs learns of it at once, so only one that does not is left to count on `recoveryMs`.
    if (plan.climate !== 'restarts' && random.chance(0.5))
      holder.pause(random.integer(1, plan.ttlMs), 'paused');
    forget(world, random.pick(...nodes), way);
  });
}

/** A node's neighbours often forget together with it. */
function forget(world: World, first: VirtualNode, way: (typeof WAYS_TO_FORGET)[number]): void {
  const { random } = world.simulation;
  const share = random.pick(0, 0.5, 1);
  for (const node of world.nodes.filter((other) => other === first || random.chance(share))) {
    if (way === 'rollback') node.loadSnapshot();
    else node.wipe();
    if (way !== 'wipe') replaceProcess(world, node);
  }
}

function replaceProcess({ simulation, plan, clients }: World, node: VirtualNode): void {
  // A Sentinel client moves to the promoted replica by itself, and may not say so.
  if (plan.topology === 'sentinel' && simulation.random.chance(0.5)) {
    node.failOver();
    return;
  }
  node.restart();
  for (const { connections } of clients) connections.find((one) => one.node === node)?.cut();
}
