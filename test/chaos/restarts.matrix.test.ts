import { describe, expect, test } from 'vitest';
import { expectEveryKindToWrite, useChaos } from './rig.ts';

const { chaos } = useChaos();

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
