import { inspect } from 'node:util';
import { InvalidArgumentError } from '../errors.ts';
import { MAX_TIMER_MS } from '../time/clock.ts';
import { checkLabel } from './keys.ts';
import type { LockKind } from './owner.ts';
import { MAX_LIMIT, type Mode } from './token.ts';

/** How long a lease lasts, and whose it is. */
export interface LeaseOptions {
  /** The lease's length in whole milliseconds, 10 or more. Default: the locker's, 10,000. */
  ttlMs?: number | undefined;
  /** Renew the lease until it is released. Default: false, but true in `withFenced`. */
  autoExtend?: boolean | undefined;
  /** No renewal takes the lease past this age. Default: `Infinity`. */
  maxHoldMs?: number | undefined;
  /** The key stays taken until this age, also after a release or the end of the process. Default: 0. */
  minHoldMs?: number | undefined;
  /** Says who holds the key, in `inspect` and `watch`. Default: the locker's. */
  label?: string | undefined;
}

/** The lease to ask for, and how long to wait for it. */
export interface AcquireOptions extends LeaseOptions {
  /** How long to wait in line; 0 and `Infinity` are allowed. Default: the locker's, 10,000. */
  waitMs?: number | undefined;
  /** Cancels the wait: the call rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** Sharers hold one key together. They may all write, and are not kept apart from each other. */
  mode?: Mode | undefined;
  /** Makes it a semaphore: shared, with at most this many permits out, from 1 to 1,000. */
  limit?: number | undefined;
  /** How many of the `limit` permits to take, all or none. Default: 1. */
  weight?: number | undefined;
}

/** With whom a holder will share its key. */
export interface Access {
  readonly kind: LockKind;
  /** How many permits there are, and how many of them it takes. Only a semaphore has any. */
  readonly limit: number;
  readonly weight: number;
}

export const EXCLUSIVE: Access = { kind: 'exclusive', limit: 0, weight: 0 };
const SHARED: Access = { kind: 'shared', limit: 0, weight: 0 };

export const modeOf = ({ kind }: Access): Mode => (kind === 'exclusive' ? kind : 'shared');

/** `AcquireOptions`, checked and with the defaults filled in. */
export interface CheckedOptions {
  readonly access: Access;
  readonly ttlMs: number;
  readonly autoExtend: boolean;
  readonly maxHoldMs: number;
  readonly minHoldMs: number;
  readonly label: string;
  readonly waitMs: number;
  readonly signal: AbortSignal | undefined;
}

export const DEFAULT_OPTIONS: CheckedOptions = {
  access: EXCLUSIVE,
  ttlMs: 10_000,
  autoExtend: false,
  maxHoldMs: Infinity,
  minHoldMs: 0,
  label: '',
  waitMs: 10_000,
  signal: undefined,
};

const MIN_TTL_MS = 10;

export const LEASE_OPTIONS = ['ttlMs', 'autoExtend', 'maxHoldMs', 'minHoldMs', 'label'];
export const ACQUIRE_OPTIONS = [...LEASE_OPTIONS, 'waitMs', 'signal', 'mode', 'limit', 'weight'];

export function checkOptions(
  options: AcquireOptions | undefined,
  names: readonly string[],
  defaults: CheckedOptions,
): CheckedOptions {
  if (options === undefined) return defaults;
  checkNames(options, names);
  const {
    ttlMs = defaults.ttlMs,
    autoExtend = defaults.autoExtend,
    maxHoldMs = defaults.maxHoldMs,
    minHoldMs = defaults.minHoldMs,
    waitMs = defaults.waitMs,
  } = options;
  checkDuration('ttlMs', ttlMs);
  if (maxHoldMs !== Infinity) checkDuration('maxHoldMs', maxHoldMs, Number.MAX_SAFE_INTEGER);
  checkInteger('minHoldMs', minHoldMs, 0, MAX_TIMER_MS, 'milliseconds');
  if (minHoldMs > maxHoldMs) refuse('minHoldMs', `at most maxHoldMs, ${maxHoldMs}`, minHoldMs);
  if (typeof waitMs !== 'number' || !(waitMs >= 0)) refuse('waitMs', '0 or more milliseconds', waitMs);
  return {
    access: checkAccess(options),
    ttlMs: Math.min(ttlMs, maxHoldMs),
    autoExtend: checkBoolean('autoExtend', autoExtend),
    maxHoldMs,
    minHoldMs,
    label: options.label === undefined ? defaults.label : checkLabel(options.label),
    waitMs,
    signal: checkSignal(options.signal),
  };
}

function checkAccess({ mode, limit, weight }: AcquireOptions): Access {
  if (mode !== undefined && mode !== 'exclusive' && mode !== 'shared') {
    refuse('mode', "'exclusive' or 'shared'", mode);
  }
  if (limit === undefined) {
    if (weight !== undefined) throw new InvalidArgumentError('weight', 'needs a limit');
    return mode === 'shared' ? SHARED : EXCLUSIVE;
  }
  if (mode === 'exclusive') throw new InvalidArgumentError('limit', "cannot be used with mode 'exclusive'");
  checkInteger('limit', limit, 1, MAX_LIMIT, 'permits');
  return {
    kind: 'permit',
    limit,
    weight: weight === undefined ? 1 : checkInteger('weight', weight, 1, limit, 'permits'),
  };
}

export function checkSignal(signal: unknown): AbortSignal | undefined {
  if (signal !== undefined && !(signal instanceof AbortSignal)) refuse('signal', 'an AbortSignal', signal);
  return signal;
}

export function checkBoolean(name: string, value: unknown): boolean {
  if (typeof value !== 'boolean') refuse(name, 'true or false', value);
  return value;
}

export const checkDuration = (name: string, ms: number, max = MAX_TIMER_MS): number =>
  checkInteger(name, ms, MIN_TTL_MS, max, 'milliseconds');

export function checkInteger(name: string, value: number, min: number, max: number, unit: string): number {
  if (!Number.isInteger(value) || value < min || value > max) {
    refuse(name, `a whole number of ${unit} from ${min} to ${max}`, value);
  }
  return value;
}

/** A misspelt option, such as `ttl`, would otherwise leave the default in force without a word. */
export function checkNames(options: unknown, names: readonly string[]): void {
  if (typeof options !== 'object' || options === null || options instanceof AbortSignal) {
    throw new InvalidArgumentError('options', `must be an object with any of ${names.join(', ')}`);
  }
  for (const name in options) {
    if (!names.includes(name)) throw new InvalidArgumentError(name, `is not one of ${names.join(', ')}`);
  }
}

function refuse(name: string, expected: string, actual: unknown): never {
  throw new InvalidArgumentError(name, `must be ${expected}, not ${inspect(actual, { depth: -1 })}`);
}
