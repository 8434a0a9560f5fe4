import type { AcquireOptions } from '#lock';
import { usageError } from '../exit.ts';
import type { Arguments } from './arguments.ts';
import { MAX_TIMER_MS } from './duration.ts';

const DEFAULT_TTL_MS = 10_000;
const MIN_TTL_MS = 10;

/** The lease that `run` asks for. Times are checked here, since the lock would speak of milliseconds. */
export function acquireOptions(args: Arguments) {
  const ttlMs = args.duration('ttl', { minMs: MIN_TTL_MS, maxMs: MAX_TIMER_MS }) ?? DEFAULT_TTL_MS;
  const minHoldMs = args.duration('min-hold', { maxMs: MAX_TIMER_MS }) ?? 0;
  const maxHoldMs = args.duration('max-hold', { minMs: MIN_TTL_MS }) ?? Infinity;
  if (minHoldMs > maxHoldMs) throw usageError('--min-hold must not be longer than --max-hold');
  return {
    ttlMs: Math.min(ttlMs, maxHoldMs),
    minHoldMs,
    maxHoldMs,
    waitMs: args.duration('wait'),
    mode: args.has('shared') ? 'shared' : undefined,
    limit: args.integer('limit'),
    weight: args.integer('weight'),
  } satisfies AcquireOptions;
}
