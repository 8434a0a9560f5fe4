import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import type { Random } from '../random.ts';
import { Simulation } from './simulation.ts';

function replace<Args extends unknown[]>(
  holder: object,
  name: string,
  seeded: (random: Random, ...args: Args) => unknown,
): void {
  const real = Reflect.get(holder, name).bind(holder);
  Reflect.set(holder, name, (...args: Args) =>
    Simulation.current ? seeded(Simulation.current.random, ...args) : real(...args),
  );
}

/** Makes code that runs inside a simulation draw from that simulation's seed. Other code sees no change. */
export function installSeededRandomness(): void {
  replace(Math, 'random', (random) => random.fraction());
  replace(crypto, 'randomBytes', (random, length: number) =>
    Buffer.from(Array.from({ length }, () => random.integer(0, 255))),
  );
  syncBuiltinESMExports();
}
