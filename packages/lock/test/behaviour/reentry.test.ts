import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { gate, onEachBackend, untilFree } from '../../../../test/support/backends.ts';
import { failure } from '../../../../test/support/failure.ts';
import { KINDS } from '../../../../test/support/kinds.ts';
import { aborted } from '../../../../test/support/lockers.ts';

const BUSY = { code: 'LOCK_BUSY' };

onEachBackend(({ patientLocker }) => {
  const reentrant = () => patientLocker({ reentrant: true });

  test('without reentrant, a nested call waits for its own caller', async () => {
    const { withFenced } = await patientLocker();
    expect(await failure(withFenced('a', () => withFenced('a', { waitMs: 0 }, () => {})))).toMatchObject(
      BUSY,
    );
  });

  test.each(Object.entries(KINDS))(
    '%s: a nested call gets the same token, and releases nothing',
    async (_, options) => {
      const [locker, other] = [await reentrant(), await patientLocker()];
      await locker.withFenced('a', options, async (outer) => {
        const json = JSON.stringify(outer);
        expect(await locker.withFenced('a', options, JSON.stringify)).toBe(json);
        await locker.withFenced('a', options, (inner) => inner.release());
        {
          await using inner = await locker.acquireFenced('a', options);
          expect(JSON.stringify(inner)).toBe(json);
        }
        const tried = await locker.tryAcquireFenced('a', options);
        expect([JSON.stringify(tried), await tried.release()]).toEqual([json, true]);
        await outer.extend();
        expect(await other.tryAcquireFenced('a')).toBeNull();
      });
      await untilFree(other, 'a');
    },
  );

  test("currentToken gives each key's enclosing token, and throws outside", async () => {
    const { withFenced, currentToken } = await reentrant();
    const outside = expect.objectContaining({ code: 'INVALID_ARGUMENT', argument: 'key' });
    await withFenced(['a', 'b'], (outer) =>
      withFenced('c', async (inner) => {
        await nextTurn();
        expect(['a', 'b', 'c'].map((key) => currentToken(key).owner)).toEqual([
          outer.owner,
          outer.owner,
          inner.owner,
        ]);
        expect(await withFenced('b', ({ owner }) => owner)).toBe(outer.owner);
        expect(() => currentToken('d')).toThrow(outside);
      }),
    );
    expect(() => currentToken('a')).toThrow(outside);
  });

  test('parallel nested sections take turns at every depth, so each update counts', async () => {
    const { withFenced } = await reentrant();
    let count = 0;
    const increment = () =>
      withFenced('a', async () => {
        const read = count;
        await nextTurn();
        count = read + 1;
      });
    const twice = () => withFenced('a', () => Promise.all([increment(), increment()]));
    await withFenced('a', () => Promise.all([increment(), twice(), increment(), twice()]));
    expect(count).toBe(6);
  });

  test('a call from elsewhere in the process does not enter a section', async () => {
    const locker = await reentrant();
    const [entered, done] = [gate(), gate()];
    const section = locker.withFenced('a', () => {
      entered.open();
      return done.opened;
    });
    await entered.opened;
    expect(await locker.tryAcquireFenced('a')).toBeNull();
    done.open();
    await section;
  });

  test('work that outlives its section does not inherit the hold', async () => {
    const [locker, other] = [await reentrant(), await patientLocker()];
    const { opened, open } = gate();
    let late;
    await locker.withFenced('a', () => {
      late = opened.then(() => {
        expect(() => locker.currentToken('a')).toThrow('is not held');
        return locker.withFenced('a', { waitMs: 0 }, () => {});
      });
    });
    await other.acquireFenced('a');
    open();
    expect(await failure(late)).toMatchObject(BUSY);
  });

  test('a nested section that nobody awaits keeps the key until it ends', async () => {
    const [locker, other] = [await reentrant(), await patientLocker()];
    const [entered, done] = [gate(), gate()];
    const outer = locker.withFenced('a', () => {
      locker.withFenced('a', () => done.opened);
      entered.open();
    });
    await entered.opened;
    expect(await other.tryAcquireFenced('a', { waitMs: 100 })).toBeNull();
    done.open();
    await outer;
    await untilFree(other, 'a');
  });

  test('after a loss, a nested section gives LOCK_LOST and its work does not run', async () => {
    const [locker, operator] = [await reentrant(), await patientLocker()];
    let runs = 0;
    const enter = () => failure(locker.withFenced('a', () => ++runs));
    await locker.withFenced('a', async () => {
      const running = locker.withFenced('a', (inner) => aborted(inner.signal));
      const queued = enter();
      await operator.forceRelease('a');
      const errors = [await running, await queued, await enter()];
      expect(errors).toMatchObject(errors.map(() => ({ code: 'LOCK_LOST', reason: 'gone' })));
    });
    expect(runs).toBe(0);
  });

  test.each([
    ['mode', { mode: 'shared' }, 'a', {}],
    ['mode', { limit: 2 }, 'a', {}],
    ['limit', { mode: 'shared' }, 'a', { limit: 2 }],
    ['limit', { limit: 2 }, 'a', { limit: 2, weight: 2 }],
    ['keys', {}, ['a', 'b'], {}],
  ])('a bad %s is refused inside %o: %j with %o', async (argument, outer, keys, inner) => {
    const { withFenced } = await reentrant();
    const error = await withFenced('a', outer, () => failure(withFenced(keys, inner, () => {})));
    expect(error).toMatchObject({ code: 'INVALID_ARGUMENT', argument });
  });

  test('a nested lead fails with its section, in which it could never lead again', async () => {
    const { lead, withFenced, forceRelease } = await reentrant();
    async function loseTheKey({ signal }) {
      await forceRelease('a');
      await aborted(signal);
    }
    expect(await failure(withFenced('a', () => lead('a', loseTheKey)))).toMatchObject({ code: 'LOCK_LOST' });
  });

  test('a nested lead gives the outcome of its work while the section holds the key', async () => {
    const { lead, withFenced } = await reentrant();
    const oops = new Error('oops');
    async function failUnconfirmed(token) {
      await token.release();
      throw oops;
    }
    expect(await failure(withFenced('a', () => lead('a', failUnconfirmed)))).toBe(oops);
  });

  test("a leader's work can enter its own key, also as a sharer", async () => {
    const { lead, withFenced } = await reentrant();
    const enter = ({ owner }) => withFenced('a', { mode: 'shared' }, (inner) => inner.owner === owner);
    expect(await lead('a', enter)).toBe(true);
  });
});
