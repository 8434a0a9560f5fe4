import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, constants, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { spawnTethered } from '../../../test/servers/tether.ts';
import { useNodes } from '../../../test/support/lockers.ts';
import { MAIN, on } from './rig.ts';

const nodes = useNodes(3);

/** Runs a Node script as a job, until its input ends. Its stderr is a pipe that is full and is not being read. */
async function runOnFullPipe({ script = '', env = {} } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'stalled-reader-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const pipe = join(folder, 'pipe');
  execFileSync('mkfifo', [pipe]);
  const reader = openSync(pipe, constants.O_RDONLY | constants.O_NONBLOCK);
  const writer = openSync(pipe, 'w');
  const job = [process.execPath, '-e', `${script}; console.log('ready'); process.stdin.resume()`];
  const child = spawnTethered([process.execPath, MAIN, 'run', 'job', '--', ...job], {
    env: { PATH: process.env.PATH, ...on(nodes), ...env },
    stdio: ['pipe', 'pipe', writer],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  closeSync(writer);
  const exited = once(child, 'exit');
  await once(child.stdout, 'data');

  const filler = openSync(pipe, constants.O_WRONLY | constants.O_NONBLOCK);
  expect(() => {
    for (;;) writeSync(filler, '\n');
  }).toThrow('EAGAIN');
  closeSync(filler);
  return { child, exited, reader };
}

/** The first renewal may be the one that finds a node failing, so only the second follows the warning for sure. */
async function untilRenewedTwice() {
  const leaseEnd = () => nodes[0].call<number>('PEXPIRETIME', 'lock:job');
  for (const which of ['first', 'second']) {
    const before = await leaseEnd();
    await until(`the ${which} renewal`, async () => (await leaseEnd()) > before, 20_000);
  }
}

const readAll = (fd) => text(new Socket({ fd, writable: false }));

test.each([
  ['blocks', ''],
  // Node makes a pipe non-blocking when it first uses it, for every process that shares the pipe.
  ['refuses with EAGAIN', 'process.stderr'],
])('a full pipe that %s stops no renewal, and gets every message in order', async (_, script) => {
  const { exited, reader } = await runOnFullPipe({ script });
  await nodes[2].kill();
  await untilRenewedTwice();

  await nodes[1].kill();
  await until('the key to be given up', async () => (await nodes[0].call('EXISTS', 'lock:job')) === 0);
  const lines = (await readAll(reader)).trim().split('\n');
  expect(await exited).toEqual([76, null]);
  expect(lines[0]).toContain(`${nodes[2].port} is failing`);
  expect(lines[1]).toContain(`${nodes[1].port} is failing`);
  expect(lines.at(-1)).toContain('The lease on "job" is over');
});

test("a warning of Node's own stops no renewal either", async () => {
  const preload = 'process.on("SIGWINCH", () => process.emitWarning("from a library"))';
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(preload)}` };
  const { child, exited, reader } = await runOnFullPipe({ env });
  child.kill('SIGWINCH');
  await untilRenewedTwice();
  child.stdin.end();
  expect(await readAll(reader)).toContain('from a library');
  expect(await exited).toEqual([0, null]);
});

test('a reader that has gone costs the job nothing', async () => {
  const { child, exited, reader } = await runOnFullPipe();
  closeSync(reader);
  await nodes[2].kill();
  await untilRenewedTwice();
  child.stdin.end();
  expect(await exited).toEqual([0, null]);
});
