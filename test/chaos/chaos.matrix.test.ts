import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { expectEveryKindToWrite, useChaos } from './rig.ts';

const { chaos, out } = useChaos();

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

test.each([
  [['--seconds', 'ten'], '--seconds must be a number above 0'],
  [['--recovery-ms', '1.5'], '--recovery-ms must be a whole number from 0'],
  [['--unfenced', '--restarts'], 'Choose one of --unfenced and --restarts'],
])('%j is refused by name', async (args, message) => {
  const { status, output } = await chaos(...args);
  expect(status).toBe(2);
  expect(output).toContain(message);
});
