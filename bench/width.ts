// npx -y pnpm bench:width [--rounds N] [--round-ms N] [ID-PREFIX...]
// Every feature beside its natural base line, at a small size and at ten times the usual.
import { parseArgs } from 'node:util';
import { generatePrismaClient } from '../test/libraries/prisma-client.ts';
import { Arena } from './arena.ts';
import { chooser } from './choose.ts';
import { DELAYS } from './delays.ts';
import { ms, startTable, times } from './format.ts';
import { planFrom, raceTable, roundFlags } from './race.ts';
import { WIDTH_TABLES } from './width-scenarios.ts';

const { values, positionals } = parseArgs({ allowPositionals: true, options: roundFlags(120) });
const ids = Object.values(WIDTH_TABLES).flatMap((scenarios) => scenarios.map(({ id }) => id));
const isChosen = chooser(positionals, [...ids, ...Object.keys(DELAYS)]);
const plan = planFrom(values);
if (ids.some((id) => id.startsWith('guard-prisma') && isChosen(id))) generatePrismaClient();

await using arena = await Arena.open();
for (const [title, scenarios] of Object.entries(WIDTH_TABLES)) {
  const chosen = scenarios.filter(({ id }) => isChosen(id));
  await raceTable(title, chosen, plan, arena);
}

const delays = Object.entries(DELAYS).filter(([id]) => isChosen(id));
if (delays.length > 0) {
  console.log('### Delays\n');
  const row = startTable('Delay', 'Times as long', 'Median ms', 'Against', 'Median ms');
  const nodes = arena.nodes.map(({ url }) => url);
  for (const [id, measure] of delays) {
    await arena.clear(id);
    await measure(nodes, plan.rounds, (title, baseLine, [oursMs, baseMs]) =>
      row(title, `**${times(oursMs / baseMs)}**`, ms(oursMs), baseLine, ms(baseMs)),
    );
  }
}
