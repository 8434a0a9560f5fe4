import type { VirtualNode } from './virtual-node.ts';
import { PREFIX, strikes, type World } from './world.ts';

/** What may happen just before a call reaches `node`. Its neighbours often forget together with it. */
export function disturbNodes(world: World, node: VirtualNode): void {
  const { simulation, plan, faults, nodes } = world;
  const { random } = simulation;
  const victims = () => {
    const share = random.pick(0, 0.5, 1);
    return nodes.filter((other) => other === node || random.chance(share));
  };

  if (strikes(world, 'flush')) node.scripts.clear();
  if (strikes(world, 'evict')) node.evict(PREFIX + random.pick(...plan.keys));
  if (faults.rollback > 0 && random.chance(0.05)) node.takeSnapshot();
  if (strikes(world, 'wipe')) for (const victim of victims()) victim.wipe();
  if (strikes(world, 'restart')) {
    for (const victim of victims()) {
      victim.wipe();
      replaceProcess(world, victim);
    }
  }
  if (strikes(world, 'rollback')) {
    for (const victim of victims()) {
      victim.loadSnapshot();
      replaceProcess(world, victim);
    }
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
