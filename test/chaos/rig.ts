import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { ALL_WORKLOADS } from './workloads.ts';

/** Gives a test file a function that runs the chaos command, and the folder that the runs write to. */
export function useChaos() {
  const out = mkdtempSync(join(tmpdir(), 'chaos-'));
  afterAll(() => rmSync(out, { recursive: true }));

  function chaos(...args: string[]): Promise<{ status: number | null; output: string }> {
    const command = ['main.ts', '--out', out, ...args];
    const options = { cwd: import.meta.dirname, timeout: 170_000 };
    return new Promise((resolve) => {
      const child = execFile(process.execPath, command, options, (_, stdout, stderr) =>
        resolve({ status: child.exitCode, output: stdout + stderr }),
      );
    });
  }
  return { chaos, out };
}

export function expectEveryKindToWrite(output: string): void {
  for (const workload of ALL_WORKLOADS) expect(output).toMatch(new RegExp(`^ {4}${workload} +[1-9]`, 'm'));
}
