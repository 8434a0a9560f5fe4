import { expect, test } from 'vitest';
import { SET_BALANCE } from '../support/bank.ts';
import { failure } from '../support/failure.ts';
import { KINDS, PATIENT } from '../support/kinds.ts';
import { useServers } from '../support/processes.ts';

const { newLocker, newBank } = useServers(3);

/** A service whose methods each lock the account and open a transaction, whoever calls them. */
async function openService(key, options = {}) {
  // With one connection, a nested call that asked for a second would never get it from the pool.
  const bank = await newBank({ poolConfig: { max: 1 } });
  const { fence } = bank;
  const locker = newLocker({ fence, reentrant: true, ...PATIENT });
  const inTransaction = (work) => fence.fencedTransaction(locker.currentToken(key), { join: true }, work);
  const locked = (work) => locker.withFenced(key, options, () => inTransaction(work));
  const increment = () =>
    locked(async ({ query }) => {
      const { rows } = await query('select balance from accounts');
      await query(SET_BALANCE, [rows[0].balance + 1]);
    });
  const fiveAtOnce = () => Promise.all(Array.from({ length: 5 }, increment));
  return { ...bank, locker, locked, increment, fiveAtOnce };
}

test.each(Object.keys(KINDS))('five parallel increments inside one %s section all count', async (kind) => {
  const { locker, fence, locked, fiveAtOnce, balance } = await openService(kind, KINDS[kind]);
  await locked(async () => {
    await fiveAtOnce();
    expect(await balance()).toBe(100);
  });
  expect(await balance()).toBe(105);

  // Without a transaction around them, only the turns of the lock keep them apart.
  const readThenWrite = async (token) => fence.fencedUpdate(token, SET_BALANCE, [(await balance()) + 1]);
  await locker.withFenced(kind, KINDS[kind], () =>
    Promise.all(Array.from({ length: 5 }, () => locker.withFenced(kind, KINDS[kind], readThenWrite))),
  );
  expect(await balance()).toBe(110);
});

test('callers that wait for each other do not get into the section or the transaction of the one before', async () => {
  const { locked, fiveAtOnce, balance } = await openService('callers');
  const outcomes = await Promise.allSettled(
    Array.from({ length: 10 }, (_, i) =>
      locked(async () => {
        await locked(fiveAtOnce);
        if (i % 2) throw new Error('declined');
      }),
    ),
  );
  expect(outcomes.map(({ reason }) => reason?.message)).toEqual(
    Array(5).fill([undefined, 'declined']).flat(),
  );
  expect(await balance()).toBe(125);
});

test('a nested section that throws undoes only its own writes', async () => {
  const { locked, increment, balance } = await openService('savepoint');
  await locked(async () => {
    await increment();
    await failure(locked(() => increment().then(() => Promise.reject(new Error('declined')))));
    await increment();
  });
  expect(await balance()).toBe(102);
});

test('work that outlives its section locks anew, and commits by itself', async () => {
  const { locker, locked, increment, balance } = await openService('outlived');
  let begin, later;
  const first = await locked(() => {
    later = new Promise((resolve) => {
      begin = resolve;
    }).then(() => locked(() => increment().then(() => locker.currentToken('outlived'))));
    return locker.currentToken('outlived');
  });
  begin();
  expect((await later).value).toBeGreaterThan(first.value);
  expect(await balance()).toBe(101);
});

test('after forceRelease a nested section writes nothing, and the next does not run', async () => {
  const { locker, admin, increment, balance } = await openService('forced');
  await locker.withFenced('forced', async () => {
    await newLocker({ fence: admin.fence }).forceRelease('forced');
    expect((await failure(increment())).code).toMatch(/STALE_TOKEN|LOCK_LOST/);
    expect(await failure(increment())).toMatchObject({ code: 'LOCK_LOST' });
  });
  expect(await balance()).toBe(100);
});
