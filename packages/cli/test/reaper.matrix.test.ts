import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, onTestFinished, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { useNodes } from '../../../test/support/lockers.ts';
import { liveProcesses } from '../src/process/process-table.ts';
import { MAIN, on, start, stateOf } from './rig.ts';

const nodes = useNodes(1);

const SIGNALS = ['SIGHUP', 'SIGINT', 'SIGQUIT', 'SIGTERM'] as const;
const DAEMON = `for (const name of ${JSON.stringify(SIGNALS)}) process.on(name, () => console.log(name));
  console.log(process.pid, process.ppid);
  setTimeout(() => {}, 50_000)`;

/** The shell outlasts the inner run, so that the outer run leaves the daemon to the inner reaper. */
async function startNested(...nodeOptions) {
  const shell = [
    'sh',
    '-c',
    'trap "" HUP INT QUIT TERM; NODE_OPTIONS="$0" "$@"; read line',
    nodeOptions.join(' '),
  ];
  const inner = [process.execPath, MAIN, 'run', 'b', '--ttl', '10m', '--', process.execPath, '-e', DAEMON];
  const outer = start(['run', 'a', '--ttl', '10m', '--', ...shell, ...inner], on(nodes));
  const [, daemon, innerRun] = (await outer.printed(/(\d+) (\d+)\n/)).map(Number);

  const reaper = () => liveProcesses().find(({ pid, parent }) => parent === innerRun && pid !== daemon)?.pid;
  return {
    outer,
    innerRun,
    untilReaperListens: () => until('the reaper to read its orders', () => pollsStdin(reaper()), 20_000),
    async expectDaemonToEndWithInnerRun() {
      process.kill(innerRun, 'SIGKILL');
      await until('the daemon to be killed', () => !stateOf(daemon), 20_000);
    },
  };
}

/** Linux lists the descriptors that an event loop waits on. */
const pollsStdin = (pid) =>
  readdirSync(`/proc/${pid}/fdinfo`).some((fd) =>
    /^tfd:\s+0 /m.test(readFileSync(`/proc/${pid}/fdinfo/${fd}`, 'utf8')),
  );

describe.runIf(process.platform === 'linux')("a nested run's reaper", () => {
  test('survives the signals that the outer run forwards', async () => {
    const run = await startNested();
    await run.untilReaperListens();
    // While it is frozen, the inner run cannot replace a reaper that dies.
    process.kill(run.innerRun, 'SIGSTOP');
    for (const name of SIGNALS) {
      run.outer.child.kill(name);
      await run.outer.printed(new RegExp(name));
    }
    await run.expectDaemonToEndWithInnerRun();
  });

  test('is replaced if a signal arrives while it is still starting', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'reaper-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const preload = join(folder, 'hold-first-reaper.cjs');
    writeFileSync(
      preload,
      `const fs = require('node:fs');
      if (process.argv[1]?.endsWith('reaper.js') && !fs.existsSync(__dirname + '/held')) {
        fs.writeFileSync(__dirname + '/held', '');
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50_000);
      }`,
    );
    const run = await startNested('--require', preload);
    await until('the first reaper to be held', () => readdirSync(folder).includes('held'));
    run.outer.child.kill('SIGHUP');
    await run.untilReaperListens();
    await run.expectDaemonToEndWithInnerRun();
  });
});
