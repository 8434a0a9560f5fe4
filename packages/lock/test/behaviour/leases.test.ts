import { getEventListeners, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { onEachBackend } from '../../../../test/support/backends.ts';
import { failure } from '../../../../test/support/failure.ts';
import { aborted, blockEventLoop, freshKey } from '../../../../test/support/lockers.ts';

onEachBackend(({ newLocker }) => {
  test('no token is returned when the claim takes longer than the lease', async () => {
    const fence = { claim: () => new Promise((resolve) => setTimeout(resolve, 600)) };
    const locker = await newLocker({ fence });
    expect(await failure(locker.tryAcquireFenced('a', { ttlMs: 500 }))).toMatchObject({ reason: 'too-slow' });
  });

  test("a token's keys cannot be changed, since the fence would then guard fewer", async () => {
    const token = await (await newLocker()).acquireFenced(['a', 'b']);
    expect(() => token.keys.shift()).toThrow(TypeError);
    expect(token.keys).toEqual(['a', 'b']);
  });

  const DOCUMENTED = ['extend', 'keys', 'mode', 'owner', 'release', 'remainingMs', 'signal', 'value'];
  /** What the language itself looks for. */
  const HOOKS = ['constructor', 'toJSON'];

  function membersOf(object) {
    if (object === null || object === Object.prototype) return [];
    const own = Object.getOwnPropertyNames(object).filter((name) => !HOOKS.includes(name));
    return [...new Set([...own, ...membersOf(Object.getPrototypeOf(object))])].sort();
  }

  test('a token has its documented members and no others', async () => {
    const locker = await newLocker();
    const token = await locker.acquireFenced('a');
    // `adoption` and `permits` have a value only on the tokens that they apply to.
    const present = (one) => membersOf(one).filter((name) => one[name] !== undefined);
    expect(present(token)).toEqual(DOCUMENTED);
    expect(await locker.withFenced('b', present)).toEqual(DOCUMENTED);
    expect(present(await locker.adopt(JSON.stringify(token)))).toEqual(['adoption', ...DOCUMENTED]);
    expect(Object.keys(JSON.parse(JSON.stringify(token)))).toEqual(['keys', 'value', 'owner']);
  });

  test('the timer does not end a lease within the time that remainingMs has promised', async () => {
    const locker = await newLocker();
    const spareMs = async (ttlMs) => {
      const token = await locker.acquireFenced(freshKey(), { ttlMs });
      const promisedAt = performance.now() + token.remainingMs;
      await once(token.signal, 'abort');
      return performance.now() - promisedAt;
    };
    const spare = await Promise.all(Array.from({ length: 200 }, (_, i) => spareMs(800 + i)));
    expect(Math.min(...spare)).toBeGreaterThanOrEqual(0);
  });

  test('extend never shortens a lease', async () => {
    const locker = await newLocker();
    const token = await locker.acquireFenced('a');
    await token.extend(50);
    expect(token.remainingMs).toBeGreaterThan(5000);
    expect((await locker.inspect('a')).remainingMs).toBeGreaterThan(5000);
  });

  test("release after expiry is false, and spares the next holder's lock", async () => {
    const locker = await newLocker({ waitMs: Infinity });
    const expired = await locker.acquireFenced('a', { ttlMs: 300 });
    const next = await locker.acquireFenced('a');
    expect(await expired.release()).toBe(false);
    expect([await next.release(), await next.release()]).toEqual([true, false]);
  });

  test('the signal aborts on its own timer, before the nodes would let the key go', async () => {
    const token = await (await newLocker()).acquireFenced('a', { ttlMs: 400 });
    const { signal } = token;
    await sleep(399);
    expect(signal.reason).toMatchObject({ code: 'LOCK_LOST', reason: 'expired' });
  });

  test('autoExtend keeps a lease for several times its length', async () => {
    const token = await (await newLocker()).acquireFenced('a', { ttlMs: 2000, autoExtend: true });
    expect(await (await newLocker()).tryAcquireFenced('a', { waitMs: 5000 })).toBeNull();
    expect(token.signal.aborted).toBe(false);
    expect(await token.release()).toBe(true);
    expect(token.signal.reason).toMatchObject({ reason: 'released' });
  });

  test("withFenced gives the work's result or error, and releases", async () => {
    const { withFenced } = await newLocker({ waitMs: 0 });
    const error = new Error('from the work');
    expect(await withFenced('a', (token) => token.keys)).toEqual(['a']);
    expect(await failure(withFenced('a', { ttlMs: 5000 }, () => Promise.reject(error)))).toBe(error);
    expect(await withFenced('a', undefined, async () => 7)).toBe(7);
  });

  test("withFenced gives the work's own outcome when the event loop was blocked past the lease", async () => {
    const { withFenced } = await newLocker({ ttlMs: 300 });
    const error = new Error('from the work');
    const overrun = (token) => {
      blockEventLoop(350);
      return token.signal.aborted;
    };
    expect(await withFenced('a', overrun)).toBe(true);
    expect(await failure(withFenced('b', (token) => overrun(token) && Promise.reject(error)))).toBe(error);
  });

  test("withFenced's signal aborts the token's, while the lease lasts until the work ends", async () => {
    const locker = await newLocker();
    const stop = new AbortController();
    await locker.withFenced('a', { signal: stop.signal }, async (token) => {
      stop.abort('shutting down');
      expect(await aborted(token.signal)).toBe('shutting down');
      expect(await locker.tryAcquireFenced('a')).toBeNull();
    });
    expect(getEventListeners(stop.signal, 'abort')).toEqual([]);
  });
});
