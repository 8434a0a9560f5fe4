import { getEventListeners } from 'node:events';
import * as fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { keyStatus } from '../src/protocol/key-status.ts';
import { majorityOf, tally } from '../src/quorum/tally.ts';
import { systemClock } from '../src/time/clock.ts';
import { nextRenewal, validUntil } from '../src/time/validity.ts';
import { WallClock } from '../src/time/wall-clock.ts';
import { onAbort } from '../src/toolkit/on-abort.ts';
import { checkKey, checkKeys } from '../src/values/keys.ts';
import { ACQUIRE_OPTIONS, checkOptions, DEFAULT_OPTIONS } from '../src/values/options.ts';
import { holderOf, newLockerId, nextAdoption, ownerSource, readHolder } from '../src/values/owner.ts';
import { checkToken } from '../src/values/token.ts';

fc.configureGlobal({ seed: 1, numRuns: 300 });
afterEach(() => vi.restoreAllMocks());

const property = (name, ...arbitrariesAndCheck) =>
  test(name, () => fc.assert(fc.property(...arbitrariesAndCheck)));

const expectRefusal = (call, argument) =>
  expect(call).toThrow(expect.objectContaining({ code: 'INVALID_ARGUMENT', argument }));

const text = fc.string({ unit: 'binary', minLength: 1 }).filter((one) => !one.includes('\0'));
const ttl = fc.oneof(fc.integer({ min: 10, max: 2000 }), fc.integer({ min: 10, max: 2 ** 31 - 1 }));
const moment = fc.double({ min: 0, max: 1e10, noNaN: true });

describe('votes', () => {
  const ballots = fc.array(fc.constantFrom('granted', 'refused', 'unknown'), { minLength: 1, maxLength: 9 });
  const count = (votes, kind) => votes.filter((vote) => vote === kind).length;
  const verdictAfter = (votes, heard) => {
    const of = (kind) => count(votes.slice(0, heard), kind);
    return tally(votes.length, { granted: of('granted'), refused: of('refused'), unknown: of('unknown') });
  };

  property(
    'a majority is the fewest nodes of which any two sets share one',
    fc.integer({ min: 1, max: 99 }),
    (n) => {
      expect(2 * majorityOf(n)).toBeGreaterThan(n);
      expect(2 * (majorityOf(n) - 1)).toBeLessThanOrEqual(n);
    },
  );

  property('there is always a verdict once every node has answered', ballots, (votes) => {
    expect(verdictAfter(votes, votes.length)).toBeDefined();
  });

  property('a grant comes with the vote that makes a majority, and no sooner', ballots, (votes) => {
    for (let heard = 0; heard <= votes.length; heard++) {
      const hasMajority = 2 * count(votes.slice(0, heard), 'granted') > votes.length;
      expect(verdictAfter(votes, heard) === 'granted').toBe(hasMajority);
    }
  });

  property('an early verdict stays true whatever the other nodes say', ballots, (votes) => {
    const isMajority = (nodes) => 2 * nodes > votes.length;
    const [granted, refused, unknown] = ['granted', 'refused', 'unknown'].map((kind) => count(votes, kind));
    const isTrue = {
      granted: isMajority(granted),
      refused: !isMajority(granted + unknown),
      split: !isMajority(granted) && isMajority(granted + refused),
      unreachable: !isMajority(granted + refused),
    };
    for (let heard = 0; heard <= votes.length; heard++) {
      const verdict = verdictAfter(votes, heard);
      if (verdict) expect(isTrue[verdict], verdict).toBe(true);
    }
  });
});

describe('time', () => {
  property(
    'a lease has time in it, and ends before a node that is 1% fast drops it',
    moment,
    ttl,
    (at, ttlMs) => {
      expect(validUntil(at, ttlMs)).toBeGreaterThan(at + ttlMs / 2);
      expect(validUntil(at, ttlMs)).toBeLessThan(at + ttlMs / 1.01 - 1);
    },
  );

  property('a fresh lease is renewed within the first half of its life', moment, ttl, (at, ttlMs) => {
    expect(nextRenewal(at, validUntil(at, ttlMs), ttlMs)).toBeLessThan(at + ttlMs / 2);
  });

  property(
    'a renewal is never due at once, so failures cannot spin',
    moment,
    moment,
    ttl,
    (now, expiry, ttlMs) => {
      expect(nextRenewal(now, expiry, ttlMs)).toBeGreaterThan(now + 0.99);
    },
  );

  property(
    'the wall clock follows any jump, in whole microseconds',
    fc.integer({ min: 0, max: 9e12 }),
    (ms) => {
      const wall = new WallClock(systemClock);
      const start = performance.now();
      vi.spyOn(performance, 'now').mockReturnValue(start);
      vi.spyOn(Date, 'now').mockReturnValue(ms);
      const us = Math.floor((wall.offsetMs() + performance.now()) * 1000);
      expect(Number.isSafeInteger(us)).toBe(true);
      expect(Math.abs(us / 1000 - ms)).toBeLessThan(2.01);
    },
  );
});

describe('keys and tokens', () => {
  const keys = fc.uniqueArray(text, { minLength: 1, maxLength: 5 });
  const token = fc.record({ keys, value: fc.integer({ min: 1, max: Number.MAX_SAFE_INTEGER }), owner: text });

  property('keys come back unchanged, in order, without duplicates', keys, (given) => {
    expect(checkKeys([...given, ...given])).toEqual(given);
    expect(checkKeys(given[0])).toEqual([given[0]]);
  });

  property(
    'the limit on a key is 1,024 bytes, however wide its characters',
    fc.constantFrom(...'aé€😀'),
    fc.nat(1024),
    (wide, bytes) => {
      const head = wide.repeat(Math.floor(bytes / Buffer.byteLength(wide)));
      const longest = head + 'a'.repeat(1024 - Buffer.byteLength(head));
      expect(checkKey(longest)).toBe(longest);
      expectRefusal(() => checkKey(`${longest}a`), 'key');
    },
  );

  property(
    'a NUL or half a surrogate pair is refused, by its index',
    keys,
    text,
    fc.constantFrom('\0', '\ud800', '\udc00'),
    (good, around, bad) => {
      expectRefusal(() => checkKeys([...good, around + bad + around]), `keys[${good.length}]`);
    },
  );

  property('a token survives JSON', token, (given) => {
    expect(checkToken(JSON.stringify(given))).toEqual(given);
    expect(checkToken({ ...given, extra: 1 })).toEqual(given);
  });

  property(
    'a token value is a positive safe integer',
    token,
    fc.oneof(fc.double(), fc.anything()),
    (given, value) => {
      fc.pre(!(Number.isSafeInteger(value) && value > 0));
      expectRefusal(() => checkToken({ ...given, value }), 'token.value');
    },
  );

  const label = text.filter((one) => !one.includes('\n'));
  property(
    'an owner is never repeated, and keeps its identity when adopted',
    label,
    label,
    (first, second) => {
      const [source, other] = [ownerSource(newLockerId()), ownerSource(newLockerId())];
      const owner = source('exclusive', 7, first);
      expect(new Set([owner, source('exclusive', 7, first), other('exclusive', 7, first)]).size).toBe(3);
      expect(readHolder(owner)).toMatchObject({ owner, label: first, proposal: 7 });
      const adoption = nextAdoption(undefined, other('exclusive', 0, second));
      expect(readHolder(holderOf({ owner, adoption }))).toMatchObject({ owner, label: second, proposal: 7 });
    },
  );

  test('an owner never begins with a dash, which a command line would take for a flag', () => {
    const owners = Array.from({ length: 2000 }, () => ownerSource(newLockerId())('exclusive', 1, 'label'));
    expect(owners.filter((owner) => owner.startsWith('-'))).toEqual([]);
  });
});

describe('options', () => {
  const check = (options) => checkOptions(options, ACQUIRE_OPTIONS, DEFAULT_OPTIONS);
  const valid = fc.record(
    { ttlMs: ttl, maxHoldMs: ttl, waitMs: fc.double({ min: 0, noNaN: true }), autoExtend: fc.boolean() },
    { requiredKeys: [] },
  );

  property('what is given wins over the defaults, and no lease outlasts maxHoldMs', valid, (given) => {
    const merged = { ...DEFAULT_OPTIONS, ...given };
    expect(check(given)).toEqual({ ...merged, ttlMs: Math.min(merged.ttlMs, merged.maxHoldMs) });
  });

  property(
    'any other ttlMs is refused by name',
    valid,
    fc.oneof(fc.double(), fc.integer({ min: -9, max: 9 }), fc.anything()),
    (given, ttlMs) => {
      fc.pre(ttlMs !== undefined && !(Number.isInteger(ttlMs) && ttlMs >= 10 && ttlMs < 2 ** 31));
      expectRefusal(() => check({ ...given, ttlMs }), 'ttlMs');
    },
  );

  property('an unknown option is refused by name', valid, text, (given, name) => {
    fc.pre(!ACQUIRE_OPTIONS.includes(name));
    expectRefusal(() => check({ ...given, [name]: 1 }), name);
  });
});

const held = fc
  .record({
    state: fc.constant('held'),
    owner: fc.constantFrom('ann', 'ann', 'bob'),
    token: fc.constantFrom(7, 7, 8, null),
    remainingMs: fc.nat(99),
  })
  .map((node) => ({ ...node, holders: [node] }));
const sightings = fc.array(fc.oneof(held, held, fc.record({ state: fc.constantFrom('free', 'unknown') })), {
  minLength: 1,
  maxLength: 5,
});

property('a key status says what a majority says, and nothing else', sightings, (nodes) => {
  const most = (says) => 2 * nodes.filter(says).length > nodes.length;
  const status = keyStatus('key', nodes);
  expect(status.state === 'free').toBe(most((node) => node.state === 'free'));
  expect(status.owner).toBe(['ann', 'bob'].find((owner) => most((node) => node.owner === owner)));
  if (status.state !== 'held') return;
  const mostOwn = (says) => most((node) => node.owner === status.owner && says(node));
  expect(status.token).toBe([7, 8].find((token) => mostOwn((node) => node.token === token)) ?? null);
  expect(mostOwn((node) => node.remainingMs >= status.remainingMs)).toBe(true);
  expect(mostOwn((node) => node.remainingMs > status.remainingMs)).toBe(false);
});

property(
  'an abort reaches just those still listening, through one listener',
  fc.array(fc.boolean()),
  (stays) => {
    const controller = new AbortController();
    const heard = stays.map(() => false);
    const stops = stays.map((_, index) => onAbort(controller.signal, () => heard.splice(index, 1, true)));
    for (const [index, stop] of stops.entries()) if (!stays[index]) stop();
    expect(getEventListeners(controller.signal, 'abort')).toHaveLength(stays.includes(true) ? 1 : 0);
    controller.abort();
    expect(heard).toEqual(stays);
  },
);
