import { once } from 'node:events';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { lockerOn, useNodes } from '../../../test/support/lockers.ts';
import { liveProcesses } from '../src/process/process-table.ts';
import { MAIN, on, start, stateOf } from './rig.ts';

const nodes = useNodes(1);

/** Prints its pid and ignores SIGTERM. Should a test fail, it ends by itself. */
const STUBBORN = `sh -c 'trap "" TERM; echo $$; exec sleep 50'`;

const job = (script, ...options) =>
  start(['run', 'job', '--ttl', '10m', ...options, '--', 'sh', '-c', script], on(nodes));

/** Each way out of the process group leaves one sign by which the step is found. */
const ESCAPES = {
  'its session': `(env -i timeout 1h ${STUBBORN} &)`,
  'its parent': `env -i setsid ${STUBBORN} &`,
  'its environment': `setsid -f ${STUBBORN}`,
};

async function startEscapes(...options) {
  // It must not end with its input: a step that is known only by its parent would then be lost by chance.
  const steps = ['trap "echo started" WINCH', ...Object.values(ESCAPES), 'sleep 50 & wait; wait'];
  const run = job(steps.join('\n'), ...options);
  const exited = once(run.child, 'exit');
  const [lines] = await run.printed(/(\d+\n){3}/);
  // A forwarded signal shows that fenced-redlock has finished starting the command.
  run.child.kill('SIGWINCH');
  await run.printed(/started/);
  const pids = lines.trim().split('\n');
  return { run, survivors: () => pids.filter(stateOf), exited };
}

// `timeout` and `setsid` are not on macOS.
describe.runIf(process.platform === 'linux')('steps that leave the process group', () => {
  test('have all gone when run exits after SIGTERM', async () => {
    const { run, survivors, exited } = await startEscapes('--kill-after', '100ms');
    run.child.kill('SIGTERM');
    expect(await exited).toEqual([143, null]);
    expect(survivors()).toEqual([]);
  });

  test('have all gone when run exits after a lost lease', async () => {
    const { survivors, exited } = await startEscapes('--kill-after', '100ms', '--max-hold', '3s');
    expect(await exited).toEqual([76, null]);
    expect(survivors()).toEqual([]);
  });

  test('do not outlive a SIGKILL of run', async () => {
    const { run, survivors } = await startEscapes();
    run.child.kill('SIGKILL');
    await until('the steps to be killed', () => survivors().length === 0, 20_000);
  });

  test('keep the key held while they clean up, undisturbed', async () => {
    const step = `trap 'echo stopping; head -n 1 <&3; exit' TERM; echo ready; sleep 50 & wait`;
    const run = job(`exec 3<&0; echo $$; setsid sh -c "${step}"; echo done`, '--kill-after', '40s');
    const [, leader] = await run.printed(/(\d+)\nready/);
    run.child.kill('SIGTERM');
    await run.printed(/stopping/);
    await until('the command itself to end', () => !stateOf(leader));
    expect(await lockerOn(nodes).tryAcquireFenced('job', { waitMs: 300 })).toBeNull();
    run.child.stdin.end('cleaned up\n');
    expect((await run.ended).stdout).toMatch(/stopping\ncleaned up\n$/);
    expect(await lockerOn(nodes).tryAcquireFenced('job')).not.toBeNull();
  });

  test('are found through a nested run, which is killed before it can stop them', async () => {
    const inner = `"${process.execPath}" "${MAIN}" run inner --kill-after 40s --ttl 10m --`;
    const run = job(`${inner} setsid -f ${STUBBORN}`, '--kill-after', '100ms');
    const [pid] = await run.printed(/\d+/);
    run.child.kill('SIGTERM');
    await once(run.child, 'exit');
    expect(stateOf(pid)).toBeUndefined();
  });

  test('are not confused with the steps of another run, or a daemon that opted out', async () => {
    const other = start(['run', 'other', '--', 'sh', '-c', 'echo $$; read line'], on(nodes));
    const run = job(`(env -u FENCED_REDLOCK_RUN_IDS setsid -f ${STUBBORN}); read line`);
    const [[bystander], [daemon]] = await Promise.all([other.printed(/\d+/), run.printed(/\d+/)]);
    onTestFinished(() => void process.kill(Number(daemon), 'SIGKILL'));
    run.child.stdin.end('\n');
    await once(run.child, 'exit');
    expect([bystander, daemon].filter(stateOf)).toEqual([bystander, daemon]);
  });

  test('are read from ps as they are from /proc', () => {
    const own = () => liveProcesses().find(({ pid }) => pid === process.pid);
    const { parent, group } = own();
    vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
    expect(own()).toMatchObject({ parent, group, session: undefined });
    expect(own().startedAt).toBeGreaterThan(0);
  });
});
