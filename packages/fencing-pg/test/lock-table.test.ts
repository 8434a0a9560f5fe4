import { expect, test } from 'vitest';
import { connect, DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';
import { permitHolder, sharer } from './shared-tokens.ts';

// Postgres's default, which sizes the lock table.
const postgres = usePostgres({ settings: { max_connections: 100 } });
const LONG = { timeoutMs: 60_000 };
const STALE = { code: 'STALE_TOKEN' };
const range = (length: number) => Array.from({ length }, (_, index) => index);
const wide = (value: number, name: string | number) =>
  token(
    value,
    range(256).map((n) => `${name}:${n}`),
  );
/** Not the one lock on two numbers, by which the watchdog finds a transaction. */
const LOCKS = "select count(*)::int from pg_locks where locktype = 'advisory' and objsubid = 1 and pid = $1";
const OWN_LOCKS = LOCKS.replace('$1', 'pg_backend_pid()');

/** Past any PgBouncer, whose pool is smaller than these tests need. */
function direct(url: string, max: number) {
  return connect(Object.assign(new URL(url), { port: postgres.server.port }).href, { poolConfig: { max } });
}

test('70 transactions under 256 keys each run at once, on two locks each at most', async () => {
  const { url, fence } = await postgres.openBank();
  const tokens = range(70).map((n) => wide(1, n));
  const crowd = direct(url, 70);
  await Promise.all(tokens.map((one) => fence.claim(one, LONG)));
  let arrive = () => {};
  let arrived = 0;
  const everybody = new Promise<void>((resolve) => {
    arrive = () => ++arrived === 70 && resolve();
  });
  const counts = tokens.map((one) =>
    crowd.fence.fencedTransaction(one, async ({ query }) => {
      arrive();
      await everybody;
      return (await query(OWN_LOCKS)).rows[0].count;
    }),
  );
  expect(Math.max(...(await Promise.all(counts)))).toBeLessThanOrEqual(2);
});

test('only four claims of many keys hold their locks at once', async () => {
  const { url, untilWaiting, rows } = await postgres.openBank();
  const { pool } = direct(url, 8);
  const clients = await Promise.all(range(8).map(() => pool.connect()));
  const claim = async (n: number) => {
    await clients[n].query('begin');
    await clients[n].query("select fencing.claim($1, 1, 'me', 'infinity')", [wide(1, n).keys]);
  };
  const finish = (n: number) => clients[n].query('commit').finally(() => clients[n].release());
  await Promise.all(range(4).map(claim));
  const later = range(4).map((n) => claim(4 + n).then(() => finish(4 + n)));
  await untilWaiting(4);
  expect((await rows("select count(*)::int from pg_locks where locktype = 'advisory'"))[0].count).toBe(
    4 * 257 + 4,
  );
  await Promise.all([...range(4).map(finish), ...later]);
});

test('a claim of many keys holds none of the free ones while it waits', async () => {
  const { fence, hold, untilWaiting, backends, rows } = await postgres.openBank({ graceMs: Infinity });
  const holder = await hold(token(1, 'a:99'));
  const claim = fence.claim(wide(2, 'a'), LONG);
  await untilWaiting();
  const [{ pid }] = await backends("wait_event_type = 'Lock'");
  expect(await rows(LOCKS, [pid])).toEqual([{ count: 1 }]);
  await holder.query('commit');
  await claim;
});

test('keys in another order, or only some of them, are guarded by one lock, and cover only themselves', async () => {
  const { fence, hold, client } = await postgres.openBank();
  await fence.protect({ table: 'accounts', key: ['account:', { column: 'id' }] });
  const whole = wide(1, 'account');
  await (await hold(whole)).query('commit');
  const own = await client();
  await own.query('begin read only');
  await fence.guard(token(1, whole.keys.toReversed()), own);
  expect((await own.query(OWN_LOCKS)).rows).toEqual([{ count: 1 }]);

  await fence.fencedUpdate(whole, 'update accounts set balance = 1');
  await expect(fence.fencedUpdate(token(1, whole.keys.slice(2)), DEPOSIT)).rejects.toMatchObject({
    code: 'UNGUARDED_WRITE',
  });
  await expect(fence.fencedUpdate(token(1, ['account:1', 'more']), DEPOSIT)).rejects.toMatchObject({
    code: 'UNCLAIMED_TOKEN',
  });
});

test("a claim of one key shuts out that key's whole token, and leaves its other fences", async () => {
  const { fence, hold, client } = await postgres.openBank({ graceMs: 0 });
  const frozen = await hold(wide(1, 'a'));
  const bystander = await hold(wide(1, 'b'));
  const late = await client();
  await late.query('begin isolation level repeatable read; select');
  await Promise.all([fence.claim(token(2, 'a:7')), fence.claim(token(2, 'in the same batch'))]);
  await expect(frozen.query('commit')).rejects.toThrow();
  await expect(fence.guard(wide(1, 'a'), late)).rejects.toMatchObject({ code: '40001' });
  await expect(fence.fencedUpdate(wide(1, 'a'), DEPOSIT)).rejects.toMatchObject({ ...STALE, key: 'a:7' });
  await fence.fencedUpdate(token(1, ['a:0', 'a:1']), DEPOSIT);
  expect((await bystander.query('commit')).command).toBe('COMMIT');
});

test('a guard that queued behind the claim that ends its token is refused', async () => {
  const { fence, admin, hold, untilWaiting } = await postgres.openBank({ graceMs: Infinity });
  const holder = await hold(wide(1, 'a'));
  const claim = fence.claim(token(2, 'a:7'), LONG);
  await untilWaiting(1);
  const refused = expect(admin.fence.fencedUpdate(wide(1, 'a'), DEPOSIT)).rejects.toMatchObject(STALE);
  await untilWaiting(2);
  await holder.query('commit');
  await Promise.all([claim, refused]);
});

test('past half of the lock table a guard is refused by name, and a repeated one is not counted', async () => {
  const { fence, rows } = await postgres.openBank();
  await rows("insert into fencing.fences select n, 1, 'owner-1', 'infinity' from generate_series(1, 3201) n");
  const guard = "select fencing.guard(array[n::text], 1, 'owner-1') from generate_series(1, $1) n";
  const guardMany = (count: number) =>
    fence.fencedTransaction(token(1, '1'), async ({ query }) => {
      await query(guard, [count]);
      await query(guard, [count]);
    });
  await guardMany(3200);
  await expect(guardMany(3201)).rejects.toMatchObject({
    code: 'TOO_MANY_GUARDS',
    message: expect.stringContaining('at most 3200 tokens'),
  });
});

test('a token counts against that limit once for every 8 keys', async () => {
  const { fence } = await postgres.openBank();
  const tokens = range(101).map((n) => wide(1, n));
  await Promise.all(tokens.map((one) => fence.claim(one, LONG)));
  let guarded = 0;
  const guardAll = fence.fencedTransaction(tokens[0], async (transaction) => {
    for (const one of tokens) {
      await fence.guard(one, transaction);
      guarded++;
    }
  });
  await expect(guardAll).rejects.toMatchObject({ code: 'TOO_MANY_GUARDS' });
  expect(guarded).toBe(100);
});

test('while tokens of every kind and prune race, no write lands between a claim and the write that follows it', async () => {
  const { url, admin, rows } = await postgres.openBank();
  const seats = [
    (value) => token(value),
    (value) => token(value, ['a', 'account:1']),
    (value) => token(value, ['account:1', 'b', 'a']),
    (value) => sharer(value),
    (value) => permitHolder(value, [value % 2]),
    (value) => token(value, ['b', 'c']),
  ];
  const deposits = seats.map(() => 0);
  let next = 0;
  const racing = () => next < 600 || deposits.includes(0);
  // There is no lock. A writer reads and then writes, so it loses any write that the fence lets in between.
  async function depositor(makeToken, seat: number) {
    const { fence, pool } = connect(url, { graceMs: Infinity });
    while (racing()) {
      const mine = makeToken(++next);
      try {
        await fence.claim(mine, LONG);
        const [{ balance }] = (await pool.query('select balance from accounts where id = 1')).rows;
        await fence.fencedTransaction(mine, async ({ query }) => {
          await query('select pg_sleep(0.002)');
          if (mine.mode === 'shared') await query(DEPOSIT);
          else if (mine.keys.includes('account:1')) {
            await query('update accounts set balance = $1 where id = 1', [balance + 1]);
          }
        });
        deposits[seat]++;
      } catch (error) {
        expect(error).toMatchObject(STALE);
      }
    }
  }
  async function pruner() {
    while (racing()) await admin.fence.prune({ olderThanMs: 0 });
  }
  await Promise.all([pruner(), ...seats.map(depositor)]);
  const balance = deposits.slice(0, -1).reduce((sum, count) => sum + count);
  expect(await rows('select balance from accounts where id = 1')).toEqual([{ balance }]);
}, 120_000);
