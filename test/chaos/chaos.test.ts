import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { ALL_WORKLOADS } from './workloads.ts';

const out = mkdtempSync(join(tmpdir(), 'chaos-'));
afterAll(() => rmSync(out, { recursive: true }));

function chaos(...args) {
  const command = ['--import', 'tsx', 'main.ts', '--out', out, ...args];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, {
    cwd: import.meta.dirname,
    encoding: 'utf8',
    timeout: 170_000,
  });
  return { status, output: stdout + stderr };
}

function expectEveryKindToWrite(output) {
  for (const workload of ALL_WORKLOADS) expect(output).toMatch(new RegExp(`^ {4}${workload} +[1-9]`, 'm'));
}

test('a fenced run refuses stale writes and loses nothing', { timeout: 180_000 }, () => {
  const { status, output } = chaos('--seconds', '10', '--seed', '1');
  expect(status, output).toBe(0);
  expect(output).toMatch(/PASSED: .* [1-9][\d,]* refused as stale, none lost/);
  expectEveryKindToWrite(output);
  expect(readFileSync(join(out, 'chaos.svg'), 'utf8')).toContain('late write refused');
});

test('the same run without the fence loses updates, and says so', { timeout: 180_000 }, () => {
  const { status, output } = chaos('--seconds', '1', '--seed', '1', '--unfenced');
  expect(status, output).toBe(1);
  expect(output).toMatch(/FAILED: [1-9][\d,]* acknowledged writes were lost without the fence/);
  expect(output).toMatch(/No crash or unexplained error +ok/);
});

test('no two holders overlap while nodes restart, fail over and are flushed', { timeout: 180_000 }, () => {
  const { status, output } = chaos('--seconds', '5', '--seed', '1', '--restarts');
  expect(status, output).toBe(0);
  expect(output).toMatch(/PASSED: .* No two holders overlapped/);
  expectEveryKindToWrite(output);
});

test('the same run without recovery has two holders at once, and says so', { timeout: 180_000 }, () => {
  const { status, output } = chaos('--seconds', '1', '--seed', '1', '--restarts', '--recovery-ms', '0');
  expect(status, output).toBe(1);
  expect(output).toMatch(/FAILED: [1-9][\d,]* locks were granted while another held them/);
  expect(output).toMatch(/No acknowledged write is lost +ok/);
});

test.each([
  [['--seconds', 'ten'], '--seconds must be a number above 0'],
  [['--recovery-ms', '1.5'], '--recovery-ms must be a whole number from 0'],
  [['--unfenced', '--restarts'], 'Choose one of --unfenced and --restarts'],
])('%j is refused by name', (args, message) => {
  const { status, output } = chaos(...args);
  expect(status).toBe(2);
  expect(output).toContain(message);
});
