import type { Fence } from '../../packages/lock/src/protocol/fence.ts';
import type { TokenJson } from '../../packages/lock/src/values/token.ts';
import type { Actor } from './actor.ts';
import { exclude } from './history.ts';
import type { Simulation } from './simulation.ts';

/** Stands in for Postgres, so that step 5 runs: accepts only a token above all before it that it excludes. */
export class MemoryFence {
  readonly #simulation: Simulation;
  readonly #claimed: TokenJson[] = [];

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
  }

  seenFrom(actor: Actor): Fence {
    const travel = () => actor.sleep(this.#simulation.random.fraction() * 5);
    return {
      claim: async (token) => {
        await travel();
        const rivals = this.#claimed.filter((other) => other.owner !== token.owner && exclude(token, other));
        const current = Math.max(0, ...rivals.map(({ value }) => value));
        if (token.value > current) this.#claimed.push(token);
        await travel();
        if (token.value > current) return;
        throw Object.assign(new Error('stale token'), { code: 'STALE_TOKEN', current });
      },
    };
  }
}
