import { expect, test } from 'vitest';
import { Summary } from './summary.ts';

test.each([
  { mode: 'fenced', outcomes: ['acknowledged', 'stale'], findings: {}, exitCode: 0 },
  {
    mode: 'fenced',
    outcomes: ['acknowledged', 'stale'],
    findings: { 'Tokens are unique': ['twice'] },
    exitCode: 1,
  },
  { mode: 'fenced', outcomes: ['acknowledged', 'failed'], findings: {}, exitCode: 2 },
  { mode: 'unfenced', outcomes: ['acknowledged'], findings: {}, exitCode: 2 },
  { mode: 'restarts', outcomes: ['acknowledged'], findings: {}, exitCode: 0 },
  {
    mode: 'restarts',
    outcomes: ['acknowledged'],
    findings: { 'No two holders overlap': ['once'] },
    exitCode: 1,
  },
])('a $mode run with $outcomes and $findings exits with $exitCode', (run) => {
  const summary = new Summary();
  const turns = run.outcomes.map((outcome) => ({ outcome }));
  summary.add(turns, [], {}, run.findings);
  // A clean round must not wipe out an earlier violation.
  summary.add([], [], {}, { 'Tokens are unique': [] });
  expect(summary.verdict(run.mode).exitCode).toBe(run.exitCode);
});
