import { test } from 'vitest';
import { schedules } from './command.ts';
import { NO_FAULTS } from './plan.ts';

test.concurrent.for([1, 1001])(
  '1,000 schedules from seed %d keep every promise, and meet every kind of fault and use',
  { timeout: 600_000 },
  async (seed, { expect }) => {
    const { status, output } = await schedules('--count', '1000', '--seed', `${seed}`);
    expect(status, output).toBe(0);
    expect(Number(/1000 schedules from seed \d+: (\d+) tokens/.exec(output)[1])).toBeGreaterThan(4000);
    const uses = ['lock', 'share', 'permit', 'nest', 'lead', 'adopt', 'minHold'];
    for (const name of [...Object.keys(NO_FAULTS), ...uses])
      expect(output).toMatch(new RegExp(`${name} \\d{2,}`));
  },
);
