import { hostname } from 'node:os';
import { InvalidArgumentError } from './errors.ts';
import type { LockerOptions } from './locker.ts';
import type { Fence } from './protocol/fence.ts';
import { MAX_TIMER_MS } from './time/clock.ts';
import { checkLabel } from './values/keys.ts';
import {
  type CheckedOptions,
  checkBoolean,
  checkDuration,
  checkInteger,
  checkOptions,
  DEFAULT_OPTIONS,
} from './values/options.ts';

/** The options of a locker that do not depend on where its nodes are. */
export const SETTINGS = ['fence', 'label', 'ttlMs', 'waitMs', 'timeoutMs', 'recoveryMs', 'reentrant'];

/** Those options, checked and with the defaults filled in. */
export interface Settings {
  readonly fences: readonly Fence[];
  readonly defaults: CheckedOptions;
  readonly timeoutMs: number;
  readonly recoveryMs: number;
  readonly isReentrant: boolean;
}

export function checkSettings(options: Omit<LockerOptions, 'nodes' | 'prefix'>): Settings {
  const { fence = [], label = `${hostname()}:${process.pid}`, ttlMs, waitMs } = options;
  const { timeoutMs = 1000, recoveryMs = DEFAULT_OPTIONS.ttlMs, reentrant = false } = options;
  const fences = [fence].flat();
  if (fences.some((one) => typeof one?.claim !== 'function')) {
    throw new InvalidArgumentError('fence', 'must be a fence from createFence, or an array of them');
  }
  return {
    fences,
    defaults: checkOptions({ ttlMs, waitMs, label: checkLabel(label) }, SETTINGS, DEFAULT_OPTIONS),
    timeoutMs: checkDuration('timeoutMs', timeoutMs, 3_600_000),
    recoveryMs: checkInteger('recoveryMs', recoveryMs, 0, MAX_TIMER_MS, 'milliseconds'),
    isReentrant: checkBoolean('reentrant', reentrant),
  };
}
