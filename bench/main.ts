// npx -y pnpm bench [--rounds N] [--round-ms N] [--baseline REVISION] [ID-PREFIX...]
import { mkdirSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { Arena } from './arena.ts';
import { buildRevision } from './baseline.ts';
import { chart } from './chart.ts';
import { chooser } from './choose.ts';
import type { Comparison } from './compare.ts';
import { planFrom, raceTable, roundFlags } from './race.ts';
import { TABLES } from './scenarios.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { ...roundFlags(250), baseline: { type: 'string' } },
});
const ids = Object.values(TABLES).flatMap((scenarios) => scenarios.map(({ id }) => id));
const isChosen = chooser(positionals, ids);
const plan = planFrom(values);
if (values.baseline)
  plan.baseline = { name: values.baseline, revision: await buildRevision(values.baseline) };

await using arena = await Arena.open();
console.log(`${await arena.describe()}\n`);
const comparisons: Comparison[] = [];
for (const [title, scenarios] of Object.entries(TABLES)) {
  const chosen = scenarios.filter(({ id }) => isChosen(id));
  comparisons.push(...(await raceTable(title, chosen, plan, arena)));
}

const charted = comparisons.filter(({ scenario }) => scenario.id.startsWith('cycle-'));
if (charted.length > 0) {
  mkdirSync('out', { recursive: true });
  writeFileSync('out/bench.svg', chart(charted.toReversed()));
  console.error('The chart is in out/bench.svg.');
}
