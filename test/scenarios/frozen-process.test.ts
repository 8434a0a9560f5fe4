import { expect, test } from 'vitest';
import { SET_BALANCE } from '../support/bank.ts';
import { useServers } from '../support/processes.ts';

const { newLocker, newProcess, newBank } = useServers(5);
const LEASE_MS = 1500;

/** Another process takes the lock, reads the balance and is frozen. This one then takes the lock over. */
async function overtakeFrozenHolder(key, { fenced }, beforeFreeze = async (_holder) => {}) {
  const bank = await newBank();
  const frozen = await newProcess(bank.url, { fenced });
  const oldToken = await frozen.call('acquire', key, LEASE_MS);
  expect(await frozen.call('query', 'select balance from accounts')).toEqual([{ balance: 100 }]);
  await beforeFreeze(frozen);
  frozen.freeze();
  const token = await newLocker(fenced ? { fence: bank.fence } : {}).acquireFenced(key, {
    ttlMs: 30_000,
    waitMs: 25_000,
  });
  expect(token.value).toBeGreaterThan(oldToken.value);
  return { ...bank, frozen, token };
}

test.each([
  { newer: 'has written', sql: 'update accounts set balance = 150', left: 150 },
  { newer: 'has only read', sql: undefined, left: 100 },
  { newer: 'has deleted the row', sql: 'delete from accounts', left: undefined },
])('a frozen process wakes and is refused when the newer holder $newer', async ({ newer, sql, left }) => {
  const { fence, frozen, token, balance } = await overtakeFrozenHolder(newer, { fenced: true });
  expect(await balance()).toBe(100);
  if (sql) await fence.fencedUpdate(token, sql);

  frozen.thaw();
  await expect(frozen.call('fencedUpdate', SET_BALANCE, [110])).rejects.toMatchObject({
    code: 'STALE_TOKEN',
  });
  expect(await balance()).toBe(left);

  // Nor can it take the lock away from the newer holder, who goes on writing.
  expect(await frozen.call('release')).toBe(false);
  await fence.fencedUpdate(token, SET_BALANCE, [200]);
  expect(await balance()).toBe(200);
  expect(await token.release()).toBe(true);
});

test('without the fence, the same pause loses the update', async () => {
  const { pool, frozen, balance } = await overtakeFrozenHolder('unfenced', { fenced: false });
  await pool.query(SET_BALANCE, [(await balance()) + 50]);
  frozen.thaw();
  await frozen.call('query', SET_BALANCE, [110]);
  expect(await balance()).toBe(110);
});

test('a process frozen inside a guarded transaction neither blocks the next holder nor commits', async () => {
  const beginWrite = (holder) => holder.call('beginWrite', SET_BALANCE, [110]);
  const { fence, frozen, token, balance } = await overtakeFrozenHolder('open', { fenced: true }, beginWrite);
  await fence.fencedUpdate(token, SET_BALANCE, [(await balance()) + 50]);

  frozen.thaw();
  await expect(frozen.call('commit')).rejects.toThrow();
  expect(await frozen.call('query', 'select balance from accounts')).toEqual([{ balance: 150 }]);
});
