import { expect, test } from 'vitest';
import { lockerOn, proxiesTo, useNodes } from '../../../test/support/lockers.ts';
import { on, start, stateOf } from './rig.ts';

const nodes = useNodes(3);

const job = (key, script, servers, ...options) =>
  start(['run', key, ...options, '--', 'sh', '-c', `${script}; echo $$; sleep 50 & wait; wait`], on(servers));

/** The state of the job's process at the moment that the next holder has the key. */
async function stateAtHandOver(key, pid) {
  await lockerOn(nodes).acquireFenced(key, { waitMs: 40_000 });
  return stateOf(pid);
}

test('with the defaults, a job has ended by the time its lease does', async () => {
  const proxies = await proxiesTo(nodes);
  const runs = {
    slow: job('slow', 'trap "sleep 1; echo finished; exit" TERM', proxies),
    stubborn: job('stubborn', 'trap "" TERM', proxies),
    frozen: job('frozen', 'trap "" TERM', nodes),
  };
  const pids = await Promise.all(Object.values(runs).map(async (run) => (await run.printed(/\d+/))[0]));
  for (const proxy of proxies) proxy.stall();
  runs.frozen.child.kill('SIGSTOP');

  const states = await Promise.all(Object.keys(runs).map((key, index) => stateAtHandOver(key, pids[index])));
  expect(states).toEqual([undefined, undefined, undefined]);

  runs.frozen.child.kill('SIGCONT');
  for (const proxy of proxies) proxy.resume();
  expect(await runs.slow.ended).toMatchObject({
    code: 76,
    stdout: expect.stringContaining('finished'),
    stderr: expect.stringContaining('no majority of nodes renewed it in time'),
  });
  expect(await runs.stubborn.ended).toMatchObject({ code: 76 });
  expect(await runs.frozen.ended).toMatchObject({ code: 76 });
});
