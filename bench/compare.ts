import type { Arena } from './arena.ts';
import { OURS } from './assignment.ts';
import { median } from './measure.ts';
import type { Entrant, Scenario } from './scenario.ts';
import type { Result, Team } from './team.ts';

export interface Plan {
  rounds: number;
  roundMs: number;
  /** Another revision of this project, which runs beside this one. */
  baseline?: { name: string; revision: string } | undefined;
}

/** Medians over the rounds. */
export interface Standing extends Result {
  entrant: Entrant;
  /** Our rate over this entrant's, round by round. */
  ratios: number[];
}

export interface Comparison {
  scenario: Scenario;
  ours: Standing;
  /** Fastest first. */
  rivals: [Standing, ...Standing[]];
  baseline: Standing | undefined;
}

interface Runner {
  entrant: Entrant;
  team: Team;
  heatPerSecond: number;
  results: Result[];
}

export async function compare(scenario: Scenario, plan: Plan, arena: Arena): Promise<Comparison> {
  const { workload, callers, processes = 1, stretch = 1, finalists = 2 } = scenario;
  const roundMs = plan.roundMs * stretch;
  await arena.clear(scenario.isolation);

  async function runHeat(entrant: Entrant): Promise<Runner> {
    const team = arena.teamOf(entrant);
    const addresses = await arena.addressesFor(scenario, entrant);
    await team.begin({ workload, callers, ...entrant, ...addresses }, processes);
    const { perSecond } = await team.run(roundMs * 0.6);
    return { entrant, team, heatPerSecond: perSecond, results: [] };
  }

  const ourselves = { name: OURS, library: OURS, ...scenario.ours };
  const ours = await runHeat(ourselves);
  // Release 0.1 has no shared locks, so rows that ask for one run without a baseline.
  const baseline =
    plan.baseline && !ourselves.options ? await runHeat({ ...ourselves, ...plan.baseline }) : undefined;
  let rivals: Runner[] = [];
  for (const entrant of scenario.rivals) {
    const field = [...rivals, await runHeat(entrant)];
    rivals = fastestByName(field).slice(0, finalists);
    for (const runner of field) if (!rivals.includes(runner)) await runner.team.finish();
  }

  const runners = [ours, ...(baseline ? [baseline] : []), ...rivals];
  // The order alternates, so that drift favours nobody.
  for (let round = 0; round < plan.rounds; round++) {
    for (const { team, results } of round % 2 ? runners.toReversed() : runners) {
      results.push(await team.run(roundMs));
    }
  }
  await Promise.all(runners.map(({ team }) => team.finish()));

  const standings = rivals.map((rival) => standingOf(rival, ours));
  return {
    scenario,
    ours: standingOf(ours, ours),
    rivals: standings.sort((a, b) => b.perSecond - a.perSecond) as Comparison['rivals'],
    baseline: baseline && standingOf(baseline, ours),
  };
}

/** Fastest first, and each name only in its fastest setting. */
function fastestByName(runners: Runner[]): Runner[] {
  const sorted = runners.toSorted((a, b) => b.heatPerSecond - a.heatPerSecond);
  return sorted.filter(
    (runner) => runner === sorted.find(({ entrant }) => entrant.name === runner.entrant.name),
  );
}

function standingOf({ entrant, results }: Runner, ours: Runner): Standing {
  const medianOf = (figure: keyof Result) => median(results.map((result) => result[figure]));
  return {
    entrant,
    ratios: results.map(({ perSecond }, round) => (ours.results[round] as Result).perSecond / perSecond),
    perSecond: medianOf('perSecond'),
    p50Ms: medianOf('p50Ms'),
    p99Ms: medianOf('p99Ms'),
    fairness: medianOf('fairness'),
    cpuMicros: medianOf('cpuMicros'),
  };
}
