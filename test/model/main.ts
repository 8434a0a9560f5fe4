// Checks the models with Spin: `pnpm model`, or `pnpm model shared.pml` for some of them. The protocol as
// built must hold, and each wrong variant break.
import { BREACHES, SEARCHES, type Search } from './searches.ts';
import { explore, findSpin } from './spin.ts';

const models = [...new Set(SEARCHES.map(({ model }) => model))];
const wanted = process.argv.length > 2 ? process.argv.slice(2) : models;
const unknown = wanted.find((model) => !models.includes(model));
if (unknown !== undefined) {
  console.error(`There is no model ${unknown}. Choose from ${models.join(', ')}.`);
  process.exit(2);
}
const searches = SEARCHES.filter(({ model }) => wanted.includes(model));

const spin = await findSpin().catch((error) => {
  console.error(error.message);
  process.exit(2);
});

let unexpected = 0;

async function check(search: Search): Promise<void> {
  const { states, verdict, story } = await explore(spin, search);
  const isExpected = verdict === (search.breaks ? 'broken' : 'holds');
  const finding = {
    holds: 'no violation in all',
    broken: `${search.breaks ? BREACHES[search.breaks] : 'the promise is broken'}, found within`,
    'cut short': 'the search was cut short after',
  }[verdict];
  console.log(
    `${search.model}  ${search.name}\n  ${isExpected ? '' : 'UNEXPECTED: '}${finding} ${states.toLocaleString('en')} states`,
  );
  console.log(story && `${story.replace(/^/gm, '    ')}\n`);
  if (!isExpected) unexpected++;
}

// Two run at a time, and each may take 2 GB.
const queue = searches.values();
async function workOffQueue(): Promise<void> {
  for (const search of queue) await check(search);
}
await Promise.all([workOffQueue(), workOffQueue()]);
console.log(`${searches.length - unexpected} of ${searches.length} searches ended as expected.`);
if (unexpected > 0) process.exitCode = 1;
