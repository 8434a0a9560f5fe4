import { expect, test } from 'vitest';
import { until } from '../servers/index.ts';
import { useExamples } from './rig.ts';

const { run, rows } = useExamples();

test('a leader survives losing leadership, and stops on SIGTERM', { timeout: 90_000 }, async () => {
  const leads = ({ child }) =>
    until('a leader', async () => {
      const [last] = await rows('select pid from ticks order by id desc limit 1');
      return last.pid === child.pid;
    });
  const first = run('leader.ts');
  await leads(first);
  const second = run('leader.ts');
  first.child.kill('SIGSTOP');
  await leads(second);
  first.child.kill('SIGCONT');

  second.child.kill('SIGTERM');
  expect(await second.code).toBe(0);
  await leads(first);
  first.child.kill('SIGTERM');
  expect(await first.code).toBe(0);

  const terms = (await rows('select term from ticks order by id')).map(({ term }) => Number(term));
  expect(terms).toEqual(terms.toSorted((a, b) => a - b));
  expect(new Set(terms).size).toBeGreaterThanOrEqual(3);
});

test("a job's workers write under its token, and are refused once a later job has run", {
  timeout: 90_000,
}, async () => {
  async function job() {
    const running = run('job.ts');
    expect(await running.code, running.output).toBe(0);
    return /under (.*)/.exec(running.output)[1];
  }
  const [earlier, later] = [await job(), await job()];
  const straggler = run('job-worker.ts', 'north', earlier);
  expect(await straggler.code).toBe(1);
  expect(straggler.output).toContain('STALE_TOKEN');
  expect(await rows('select token from report')).toEqual(
    Array(3).fill({ token: `${JSON.parse(later).value}` }),
  );
});
