import { createFence } from '@fenced-redlock/fencing-pg';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { startPostgres, startSentinel, stopAll } from '../servers/index.ts';
import { EACH_LIBRARY } from './clients.ts';
import { lockerOver, openClient } from './rig.ts';
import { deploymentSuite } from './suite.ts';

let group;
let postgres;
beforeAll(async () => {
  [group, postgres] = await Promise.all([startSentinel(), startPostgres()]);
});
afterAll(() => stopAll([group, postgres]));

const placeOf = ({ sentinels, name }) => ({ sentinels, name });

deploymentSuite(() => ({ masters: [group.master], places: [placeOf(group)] }));

describe.each(EACH_LIBRARY)('Sentinel, with %s', (library) => {
  test('a group and its own master are no two votes', async () => {
    const locker = lockerOver([await openClient(library, placeOf(group)), group.master.url]);
    await expect(locker.acquireFenced('twice')).rejects.toThrow(/same server/);
  });

  test("with recovery off, a failover loses a held lock, and the old holder's write is refused", {
    timeout: 120_000,
  }, async () => {
    const failing = await startSentinel();
    onTestFinished(() => failing.stop());
    const pool = new pg.Pool({ connectionString: await postgres.createDatabase() });
    onTestFinished(() => pool.end());
    const fence = createFence({ pool });
    await fence.install();
    await pool.query("create table report as select 'nobody' as author");
    const newLocker = async () =>
      lockerOver([await openClient(library, placeOf(failing))], { fence, recoveryMs: 0 });
    const [a, b] = [await newLocker(), await newLocker()];
    await b.withFenced('warm-up', () => {});

    // The replica is cut off, so it never hears of the lock.
    await failing.replica.call('CONFIG', 'SET', 'masterauth', 'wrong');
    await failing.master.call('CLIENT', 'KILL', 'TYPE', 'replica');
    const old = await a.acquireFenced('report', { ttlMs: 600_000 });
    await failing.master.kill();
    await failing.failover();

    const next = await b.acquireFenced('report', { waitMs: 60_000 });
    expect(next.value).toBeGreaterThan(old.value);
    await fence.fencedUpdate(next, "update report set author = 'next'");
    await expect(fence.fencedUpdate(old, "update report set author = 'old'")).rejects.toMatchObject({
      code: 'STALE_TOKEN',
    });
    expect((await pool.query('select author from report')).rows).toEqual([{ author: 'next' }]);
    await expect.poll(() => old.extend().catch((error) => error.code), { timeout: 60_000 }).toBe('LOCK_LOST');
  });
});
