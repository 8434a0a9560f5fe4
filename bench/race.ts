import type { Arena } from './arena.ts';
import { type Comparison, compare, type Plan } from './compare.ts';
import { details, summary } from './report.ts';
import type { Scenario } from './scenario.ts';

/** The flags of `bench` and `bench:width`, for `parseArgs`. */
export const roundFlags = (roundMs: number) =>
  ({
    rounds: { type: 'string', default: '5' },
    'round-ms': { type: 'string', default: `${roundMs}` },
  }) as const;

export function planFrom(flags: { rounds: string; 'round-ms': string }): Plan {
  const [rounds, roundMs] = [Number(flags.rounds), Number(flags['round-ms'])];
  if (!(rounds >= 1 && roundMs >= 1)) throw new Error('--rounds and --round-ms must be 1 or more');
  return { rounds, roundMs };
}

/** Runs one table's scenarios. Progress goes to stderr, so that stdout is all Markdown. */
export async function raceTable(title: string, scenarios: Scenario[], plan: Plan, arena: Arena) {
  const comparisons: Comparison[] = [];
  for (const scenario of scenarios) {
    const comparison = await compare(scenario, plan, arena);
    comparisons.push(comparison);
    console.error(`${details(comparison)}\n`);
  }
  if (comparisons.length > 0) console.log(`### ${title}\n\n${summary(comparisons)}\n`);
  return comparisons;
}
