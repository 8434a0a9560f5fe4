import { expect, test } from 'vitest';
import { schedules } from './command.ts';

test('100 schedules keep every promise', { timeout: 120_000 }, async () => {
  const { status, output } = await schedules('--count', '100', '--seed', '2001');
  expect(status, output).toBe(0);
  expect(Number(/100 schedules from seed 2001: (\d+) tokens/.exec(output)[1])).toBeGreaterThan(400);
});

test('a count that is no number is refused by name', async () => {
  expect(await schedules('--count', 'many')).toEqual({
    status: 2,
    output: expect.stringContaining('--count must'),
  });
});
