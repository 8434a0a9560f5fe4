import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { ALL_WORKLOADS } from './workloads.ts';

const out = mkdtempSync(join(tmpdir(), 'chaos-'));
afterAll(() => rmSync(out, { recursive: true }));

function chaos(...args) {
  const command = ['main.ts', '--out', out, ...args];
  const options = { cwd: import.meta.dirname, timeout: 170_000 };
  return new Promise((resolve) => {
    const child = execFile(process.execPath, command, options, (_, stdout, stderr) =>
      resolve({ status: child.exitCode, output: stdout + stderr }),
    );
  });
}

function expectEveryKindToWrite(output) {
  for (const workload of ALL_WORKLOADS) expect(output).toMatch(new RegExp(`^ {4}${workload} +[1-9]`, 'm'));
}

// A run spends most of its time waiting, so each shares its time with the one that must fail.
describe('through all faults', { timeout: 180_000 }, () => {
  test.concurrent('a fenced run refuses stale writes and loses nothing', async () => {
    const { status, output } = await chaos('--seconds', '14', '--seed', '1');
    expect(status, output).toBe(0);
    expect(output).toMatch(/PASSED: .* [1-9][\d,]* refused as stale, none lost/);
    expectEveryKindToWrite(output);
    expect(readFileSync(join(out, 'chaos.svg'), 'utf8')).toContain('late write refused');
  });

  test.concurrent('the same run without the fence loses updates, and says so', async () => {
    const { status, output } = await chaos('--seconds', '1', '--seed', '1', '--unfenced');
    expect(status, output).toBe(1);
    expect(output).toMatch(/FAILED: [1-9][\d,]* acknowledged writes were lost without the fence/);
    expect(output).toMatch(/No crash or unexplained error +ok/);
  });
});

describe('through restarts, failovers and flushes', { timeout: 180_000 }, () => {
  test.concurrent('no two holders overlap', async () => {
    const { status, output } = await chaos('--seconds', '5', '--seed', '1', '--restarts');
    expect(status, output).toBe(0);
    expect(output).toMatch(/PASSED: .* No two holders overlapped/);
    expectEveryKindToWrite(output);
  });

  // An overlap needs a rival to be granted the key before its holder notices. The run ends at the first.
  test.concurrent('the same run without recovery has two holders at once, and says so', async () => {
    const { status, output } = await chaos(
      '--seconds',
      '120',
      '--seed',
      '1',
      '--restarts',
      '--recovery-ms',
      '0',
    );
    expect(status, output).toBe(1);
    expect(output).toMatch(/FAILED: [1-9][\d,]* locks were granted while another held them/);
    expect(output).toMatch(/No acknowledged write is lost +ok/);
  });
});

test.each([
  [['--seconds', 'ten'], '--seconds must be a number above 0'],
  [['--recovery-ms', '1.5'], '--recovery-ms must be a whole number from 0'],
  [['--unfenced', '--restarts'], 'Choose one of --unfenced and --restarts'],
])('%j is refused by name', async (args, message) => {
  const { status, output } = await chaos(...args);
  expect(status).toBe(2);
  expect(output).toContain(message);
});
