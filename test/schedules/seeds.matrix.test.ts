import { expect, test } from 'vitest';
import { schedules } from './command.ts';

test.each([
  [6599, 'a locker closes in mid-adoption'],
  [18_336, 'a minimum hold is released before a slow node has granted it'],
  [34_378, 'a locker closes before a slow node has shortened its minimum hold'],
  [74_696, 'a node has only some of the keys of a minimum hold'],
])('seed %d leaves no key behind, although %s', async (seed) => {
  const { status, output } = await schedules('--count', '1', '--seed', `${seed}`);
  expect(status, output).toBe(0);
});

test('an adopted permit outlives a snapshot that gives it to its giver, under a higher counter', async () => {
  const { status, output } = await schedules('--count', '1', '--seed', '56113');
  expect(status, output).toBe(0);
});

test('without recovery, nodes that forget let in a second holder', { timeout: 120_000 }, async () => {
  const { status, output } = await schedules('--count', '30', '--climate', 'amnesia', '--no-recovery');
  expect(status, output).toBe(1);
  expect(output).toContain('(amnesia) failed: two holders');
});

test('a seed replays call for call, whichever seeds run beside it', { timeout: 120_000 }, async () => {
  const traces = async (seed, count) => {
    const { output } = await schedules('--seed', `${seed}`, '--count', `${count}`, '--trace');
    return output.match(/^Seed \d+: .*?\n\n/gms);
  };
  const [all, some] = await Promise.all([traces(1, 20), traces(11, 10)]);
  expect(some).toEqual(all.slice(10));
  expect(some).toHaveLength(10);
  for (const trace of some) expect(trace).toContain('runs for');
});
