import { setMaxListeners } from 'node:events';
import { describeKeys, InvalidArgumentError, LockerClosedError } from './errors.ts';
import type { Token } from './hold/token.ts';
import type { Keys, Locker } from './locker.ts';
import { Acquirer, type Work } from './primitives/acquirer.ts';
import { lead } from './primitives/lead.ts';
import { watch } from './primitives/watch.ts';
import { Adopter } from './protocol/adopt.ts';
import type { Context } from './protocol/context.ts';
import { forceRelease } from './protocol/force-release.ts';
import { inspect } from './protocol/inspect.ts';
import { abandon } from './protocol/release.ts';
import { Membership } from './quorum/membership.ts';
import { Quorum } from './quorum/quorum.ts';
import { SharedTime } from './quorum/shared-time.ts';
import type { Settings } from './settings.ts';
import type { NodeStore } from './store/node-store.ts';
import type { Clock } from './time/clock.ts';
import { checkKey, checkKeys } from './values/keys.ts';
import {
  ACQUIRE_OPTIONS,
  type AcquireOptions,
  type CheckedOptions,
  checkNames,
  checkOptions,
  checkSignal,
  LEASE_OPTIONS,
} from './values/options.ts';
import { newLockerId, ownerSource } from './values/owner.ts';
import { checkToken } from './values/token.ts';

type Options = AcquireOptions | undefined;

const LEAD_OPTIONS = ['ttlMs', 'maxHoldMs', 'minHoldMs', 'label', 'signal'];

/** Joins the layers over a store for each node. */
export function assembleLocker(stores: readonly NodeStore[], settings: Settings, clock: Clock): Locker {
  const { defaults } = settings;
  const lockerId = newLockerId();
  const quorum = new Quorum(stores, clock, settings.timeoutMs);
  const closing = new AbortController();
  // A fence may add a listener for each of its claims.
  setMaxListeners(0, closing.signal);
  // Lockers start at different numbers, so that they seldom race for the same.
  let permitCursor = Buffer.from(lockerId, 'base64url').readUInt16BE();
  const context: Context = {
    lockerId,
    label: defaults.label,
    quorum,
    membership: new Membership(quorum, { recoveryMs: settings.recoveryMs, label: defaults.label }),
    time: new SharedTime(quorum),
    fences: settings.fences,
    newOwner: ownerSource(lockerId),
    nextPermit(weight) {
      permitCursor += weight;
      return permitCursor - weight;
    },
    closing: closing.signal,
  };
  const acquirer = new Acquirer(context, settings.isReentrant);
  const adopter = new Adopter(context);
  const tryDefaults = { ...defaults, waitMs: 0 };
  const workDefaults = { ...defaults, autoExtend: true };
  const leadDefaults = { ...workDefaults, waitMs: Infinity };
  let closed: Promise<void> | undefined;

  async function shutDown(): Promise<void> {
    closing.abort(new LockerClosedError());
    adopter.close();
    await acquirer.close();
    context.membership.close();
    quorum.close();
  }

  function close(): Promise<void> {
    closed ??= shutDown();
    return closed;
  }

  return {
    async acquireFenced(keys, options) {
      const hold = await acquirer.acquire(...checkWanted(keys, options, defaults), 'acquire');
      return hold?.token as Token;
    },

    async tryAcquireFenced(keys, options) {
      const hold = await acquirer.acquire(...checkWanted(keys, options, tryDefaults), 'try');
      return hold?.token ?? null;
    },

    async withFenced<T>(keys: Keys, second: Options | Work<T>, third?: Work<T>) {
      const [options, work] = optionsAndWork(second, third);
      return acquirer.during(...checkWanted(keys, options, workDefaults), work);
    },

    async lead<T>(key: string, second: Options | Work<T>, third?: Work<T>) {
      const [options, work] = optionsAndWork(second, third);
      return lead(acquirer, checkKey(key), checkOptions(options, LEAD_OPTIONS, leadDefaults), work);
    },

    watch(key, options = {}) {
      checkKey(key);
      checkNames(options, ['signal']);
      closing.signal.throwIfAborted();
      return watch(acquirer.line, key, checkSignal(options.signal));
    },

    currentToken(key) {
      checkKey(key);
      if (!acquirer.reentry)
        throw new InvalidArgumentError('reentrant', 'must be true in createLocker to use currentToken');
      const section = acquirer.reentry.holding([key]);
      if (section) return section.hold.token;
      throw new InvalidArgumentError(
        'key',
        `${describeKeys([key])} is not held by a withFenced around this call`,
      );
    },

    async adopt(json, given) {
      const token = checkToken(json);
      const options = checkOptions(given, LEASE_OPTIONS, defaults);
      closing.signal.throwIfAborted();
      const grant = await adopter.adopt(token, options);
      if (closing.signal.aborted) abandon(quorum, grant.footprint);
      closing.signal.throwIfAborted();
      return acquirer.leases.open(grant, options).token;
    },

    async inspect(key) {
      checkKey(key);
      closing.signal.throwIfAborted();
      return inspect(context, key);
    },

    async forceRelease(key, options = {}) {
      checkKey(key);
      checkNames(options, ['owner']);
      if (options.owner !== undefined) checkKey(options.owner, 'owner');
      closing.signal.throwIfAborted();
      return forceRelease(context, key, options.owner);
    },

    close,
    [Symbol.asyncDispose]: close,
  };
}

function checkWanted(
  given: Keys,
  options: Options,
  defaults: CheckedOptions,
): [readonly string[], CheckedOptions] {
  const keys = checkKeys(given);
  const checked = checkOptions(options, ACQUIRE_OPTIONS, defaults);
  if (keys.length > 1 && checked.access.kind !== 'exclusive') {
    throw new InvalidArgumentError('keys', "must be one key with mode 'shared' or a limit");
  }
  return [keys, checked];
}

function optionsAndWork<T>(second: Options | Work<T>, third: Work<T> | undefined): [Options, Work<T>] {
  const [options, work] =
    typeof second === 'function' && !third ? [undefined, second] : [second as Options, third];
  if (typeof work !== 'function') throw new InvalidArgumentError('work', 'must be a function, and come last');
  return [options, work];
}
