import parse from 'parse-duration';
import { usageError } from '../exit.ts';

/** The longest delay that `setTimeout` honours, which bounds a lease. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

const TERM = /(\d+(?:\.\d+)?|\.\d+)\s*([a-z]+)\s*/giy;

/**
 * Milliseconds in a time such as `30s`, `1 min` or `1h30m`. The library knows the units, but it skips what it
 * cannot read and guesses a unit that is missing. So it is given one whole term at a time.
 */
export function parseDuration(name: string, text: string): number {
  if (text.toLowerCase() === 'forever') return Infinity;
  if (text === '0') return 0;
  const malformed = () =>
    usageError(`${name} must be a time with a unit, such as 500ms, 30s, 5m, 1h30m or 7d`);
  const terms = [...text.matchAll(TERM)];
  if (terms.length === 0 || terms.map(([term]) => term).join('') !== text) throw malformed();

  let totalMs = 0;
  let previousUnitMs = Infinity;
  for (const [, amount, unit] of terms) {
    if (unit === 'M')
      throw usageError(`${name} has an M, which could mean minutes or months. Write min or mo`);
    const unitMs = parse(`1${unit}`);
    if (!unitMs) throw malformed();
    // Whoever writes `1m 2d` does not mean a minute.
    if (unitMs >= previousUnitMs)
      throw usageError(`${name} must have its largest unit first, and m is minutes`);
    totalMs += Number(amount) * unitMs;
    previousUnitMs = unitMs;
  }
  return Math.round(totalMs);
}

const PRINTED_UNITS = { d: 86_400_000, h: 3_600_000, min: 60_000, s: 1000, ms: 1 };

/** A time in a form that `parseDuration` reads back, such as `1h 30min`. */
export function formatDuration(ms: number): string {
  if (ms === Infinity) return 'forever';
  const terms: string[] = [];
  let restMs = ms;
  for (const [unit, unitMs] of Object.entries(PRINTED_UNITS)) {
    if (restMs >= unitMs) terms.push(`${Math.floor(restMs / unitMs)}${unit}`);
    restMs %= unitMs;
  }
  return terms.join(' ') || '0s';
}
