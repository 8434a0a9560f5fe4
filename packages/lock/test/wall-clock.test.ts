import { expect, test } from 'vitest';
import { WallClock } from '../src/time/wall-clock.ts';

/** A wall clock whose process is held up for 10 ms just before its `pauseAt`-th reading of either clock. */
function pausing(pauseAt: number) {
  const machine = { elapsedMs: 0, suspendedMs: 0, readings: 0 };
  function nowMs() {
    if (++machine.readings === pauseAt) machine.elapsedMs += 10;
    return machine.elapsedMs;
  }
  const wall = new WallClock({ originMs: 1000, nowMs, wallMs: () => 1000 + nowMs() + machine.suspendedMs });
  return { machine, wall };
}

const MOMENTS = [1, 2, 3, 4, 5, 6];

// Skipped time makes every lease ask the nodes again, which swamps a locker that has thousands.
test.each(MOMENTS)('a pause before reading %i of the clocks is not taken for skipped time', (pauseAt) => {
  const { machine, wall } = pausing(pauseAt);
  // A loop over many leases passes them all the time at which it began.
  machine.elapsedMs = 50;
  expect([wall.skippedMs(0), wall.skippedMs(0), wall.skippedMs()]).toEqual([0, 0, 0]);
});

test.each(MOMENTS)('a suspend is counted whole, also with a pause before reading %i', (pauseAt) => {
  const { machine, wall } = pausing(pauseAt);
  machine.suspendedMs = 5000;
  expect([wall.skippedMs(), wall.skippedMs()]).toEqual([5000, 5000]);
});
