import { RolledBackError, StaleTokenError } from '@fenced-redlock/fencing-pg';
import { createTestKit } from '@fenced-redlock/testing';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { gate, useKit } from '../../../test/support/backends.ts';
import { failure } from '../../../test/support/failure.ts';
import { aborted } from '../../../test/support/lockers.ts';

let db, kit, locker, fence;

const presentKit = useKit();
beforeEach(async () => {
  kit = presentKit();
  ({ db, locker, fence } = kit);
  await db.exec(`drop table if exists accounts;
    create table accounts (id int primary key, balance int); insert into accounts values (1, 0), (2, 0)`);
});
afterEach(async () => {
  await kit.close();
  vi.useRealTimers();
});

const deposit = (id) => `update accounts set balance = balance + 1 where id = ${id}`;
const write = (token, id = 1) => fence.fencedUpdate(token, deposit(id));
const balances = async () =>
  (await db.query('select * from accounts order by id')).rows.map((row) => row.balance);
const OOPS = new Error('oops');

describe('the main job', () => {
  test('runs in a database of its own, with the options of a locker and a fence', async () => {
    await using own = await createTestKit({ reentrant: true, ttlMs: 50_000, schema: 'my locks' });
    const { rows } = await own.locker.withFenced('a', async ({ remainingMs }) => {
      expect(remainingMs).toBeGreaterThan(10_000);
      return own.fence.fencedUpdate(own.locker.currentToken('a'), 'select key from "my locks".fences');
    });
    expect(rows).toEqual([{ key: 'a' }]);
    await own.close();
    expect(own.db.closed).toBe(true);
  });

  test('loses no update among two lockers and twenty callers', async () => {
    const lockers = [locker, kit.createLocker()];
    const increment = async (token) => {
      const [balance] = await balances();
      await fence.fencedUpdate(token, (q) => q.updateTable('accounts').set({ balance: balance + 1 }));
    };
    await Promise.all(Array.from({ length: 20 }, (_, n) => lockers[n % 2].withFenced('a', increment)));
    expect(await balances()).toEqual([20, 20]);
  });

  test('converts parameters and columns as pg does', async () => {
    const sql =
      'select 1::bigint as big, $1::jsonb as json, $2::bytea as bytes, $3::int[] as list, $4::timestamptz as at';
    const row = { json: { a: 1 }, bytes: Buffer.from([0, 255]), list: [1, 2], at: new Date(1e12) };
    const result = await locker.withFenced('a', (token) =>
      fence.fencedUpdate(token, sql, Object.values(row)),
    );
    expect(result).toEqual({ rows: [{ big: '1', ...row }], rowCount: 1 });
  });

  test("gives Postgres's own error for bad SQL, and goes on", async () => {
    const token = await locker.acquireFenced('a');
    expect((await failure(fence.fencedUpdate(token, 'select * from acounts'))).code).toBe('42P01');
    expect((await write(token)).rowCount).toBe(1);
  });

  test('refuses an unguarded write to a protected table', async () => {
    await fence.protect({ table: 'accounts', key: ['account:', { column: 'id' }] });
    expect(fence.explain(await failure(db.query(deposit(1)))).code).toBe('UNGUARDED_WRITE');
    await locker.withFenced('account:1', (token) => write(token));
    expect(await balances()).toEqual([1, 0]);
  });

  test('keeps concurrent transactions apart', async () => {
    const run = (id) =>
      locker.withFenced(`key ${id}`, (token) =>
        fence.fencedTransaction(token, async ({ query }) => {
          await query(deposit(id));
          await new Promise(setImmediate);
          if (id === 1) throw OOPS;
        }),
      );
    await Promise.all([failure(run(1)), run(2), db.query(deposit(2))]);
    expect(await balances()).toEqual([0, 2]);
  });

  test.each([
    ['ttl', () => createTestKit({ ttl: 5 })],
    ['ttlMs', () => createTestKit({ ttlMs: -1 })],
    ['db', () => createTestKit({ db: 'postgres://' })],
    ['db', () => createTestKit({ db })],
    ['nodes', async () => kit.createLocker({ nodes: [] })],
    ['key', () => kit.expire('')],
    ['key', () => kit.supersede(42)],
  ])('refuses a bad %s by name', async (argument, call) => {
    expect(await failure(call())).toMatchObject({ code: 'INVALID_ARGUMENT', argument });
  });
});

describe.each([{}, { mode: 'shared' }, { limit: 2 }])('a lock with %o', (options) => {
  test('has been told when expire resolves, and is refused once the key has a new holder', async () => {
    const token = await locker.acquireFenced('a', options);
    expect(await kit.expire('a')).toBe(true);
    expect(token.signal.reason).toMatchObject({ code: 'LOCK_LOST', reason: 'gone' });
    expect(await kit.expire('a')).toBe(false);
    await write(await kit.createLocker().acquireFenced('a', { waitMs: 0 }));
    expect(await failure(write(token))).toBeInstanceOf(StaleTokenError);
  });

  test('learns of supersede only when its write is refused', async () => {
    const token = await locker.acquireFenced('a', options);
    await kit.supersede('a');
    await token.extend();
    expect(token.signal.aborted).toBe(false);
    expect(await failure(write(token))).toBeInstanceOf(StaleTokenError);
    expect(token.signal.reason.reason).toBe('refused');
    await locker.withFenced('a', options, (next) => write(next));
    expect(await balances()).toEqual([1, 0]);
  });
});

test('expire can end one sharer alone', async () => {
  const [one, other] = await Promise.all([1, 2].map(() => locker.acquireFenced('a', { mode: 'shared' })));
  await kit.expire('a', { owner: one.owner });
  expect([one.signal.aborted, other.signal.aborted]).toEqual([true, false]);
});

test('supersede gets above a token that the fence has from elsewhere', async () => {
  const token = { keys: ['far'], value: 2 ** 52, owner: 'elsewhere' };
  await fence.claim(token);
  await kit.supersede('far');
  expect(await failure(write(token))).toBeInstanceOf(StaleTokenError);
});

const TRANSACTIONS = {
  fencedTransaction: (token, work) => fence.fencedTransaction(token, (tx) => work(tx.query, tx.db)),
  'a serializable fencedTransaction': (token, work) =>
    fence.fencedTransaction(token, { isolationLevel: 'serializable' }, (tx) => work(tx.query, tx.db)),
  "PGlite's transaction": (token, work) =>
    db.transaction(async (tx) => {
      await fence.guard(token, tx);
      return work(tx.query, tx);
    }),
};

describe.each(Object.entries(TRANSACTIONS))('%s', (_, transact) => {
  test('commits under a current token, and refuses a stale one', async () => {
    const token = await locker.acquireFenced('a');
    await transact(token, (query) => query(deposit(1)));
    await kit.supersede('a');
    expect(await failure(transact(token, (query) => query(deposit(1))))).toBeInstanceOf(StaleTokenError);
    expect(await balances()).toEqual([1, 0]);
  });

  test('can take and guard a second lock, and read through db', async () => {
    await transact(await locker.acquireFenced('a'), async (query, tx) => {
      await fence.guard(await locker.acquireFenced('b'), tx);
      expect(await balances()).toEqual([0, 0]);
      await query(deposit(2));
    });
    expect(await balances()).toEqual([0, 1]);
  });

  test('undoes neither the claim nor the write of a second lock when it rolls back', async () => {
    const old = await locker.acquireFenced('b');
    await old.release();
    const outer = transact(await locker.acquireFenced('a'), async (query) => {
      await query(deposit(1));
      await locker.withFenced('b', (token) => write(token, 2));
      throw OOPS;
    });
    expect(await failure(outer)).toBe(OOPS);
    expect(await balances()).toEqual([0, 1]);
    expect(await failure(write(old, 2))).toBeInstanceOf(StaleTokenError);
  });

  test('is ended by a new holder while it is frozen, and commits nothing', async () => {
    const old = await locker.acquireFenced('a');
    let thaw;
    const frozen = transact(old, async (query) => {
      await query(deposit(1));
      await new Promise((resolve) => {
        thaw = resolve;
      });
    });
    await vi.waitUntil(() => thaw, 30_000);
    await kit.expire('a');
    await locker.withFenced('a', (token) => write(token, 2));
    thaw();
    const error = await failure(frozen);
    expect(error instanceof RolledBackError || error.code === '57P01').toBe(true);
    expect(await balances()).toEqual([0, 1]);
    expect(await failure(write(old))).toBeInstanceOf(StaleTokenError);
  });
});

test('a joined transaction that fails leaves the outer one, and a lock taken inside it, standing', async () => {
  const token = await locker.acquireFenced('a');
  await fence.fencedTransaction(token, async ({ query, db: tx }) => {
    let second;
    const joined = fence.fencedTransaction(token, { join: true }, async (inner) => {
      await inner.query(deposit(1));
      second = await locker.acquireFenced('b');
      throw OOPS;
    });
    expect(await failure(joined)).toBe(OOPS);
    await fence.guard(second, tx);
    await query(deposit(2));
  });
  expect(await balances()).toEqual([0, 1]);
});

test('a loop that polls for a key lets a real timer release it', async () => {
  const token = await locker.acquireFenced('a', { ttlMs: 600_000 });
  setTimeout(() => token.release(), 5);
  let next;
  while (!next) next = await locker.tryAcquireFenced('a');
  expect(next.value).toBeGreaterThan(token.value);
});

describe.each([
  ['all timers are', undefined],
  ['only setTimeout is', { toFake: ['setTimeout', 'clearTimeout'] }],
])('while %s faked', (_, config) => {
  beforeEach(() => void vi.useFakeTimers(config));

  test('a kit starts, hands a key on in order of arrival, and closes, with time standing still', async () => {
    await kit.close();
    kit = await createTestKit({ db });
    fence = kit.fence;
    const order = [];
    const turn = (n) => kit.createLocker().withFenced('a', (token) => write(token).then(() => order.push(n)));
    await Promise.all([0, 1, 2, 3, 4].map(turn));
    expect(order).toEqual([0, 1, 2, 3, 4]);
  });

  test('a lease ends when time has been moved past it, and its waiter gets in', async () => {
    const token = await locker.acquireFenced('a', { ttlMs: 60_000 });
    const { signal } = token;
    const waiting = kit.createLocker().acquireFenced('a', { waitMs: Infinity });
    await vi.advanceTimersByTimeAsync(59_000);
    expect(signal.aborted).toBe(false);
    await vi.advanceTimersByTimeAsync(1100);
    expect(signal.reason.reason).toBe('expired');
    expect((await waiting).value).toBeGreaterThan(token.value);
  });

  test('close waits for no work that a test has left frozen', async () => {
    const { opened, open } = gate();
    locker.withFenced('a', (token) =>
      fence.fencedTransaction(token, ({ query }) => query(deposit(1)).then(() => new Promise(open))),
    );
    await opened;
    await kit.close();
    expect(await balances()).toEqual([0, 0]);
  });

  test('a renewing lease lasts, and a wait runs out', async () => {
    const token = await locker.acquireFenced('a', { autoExtend: true });
    const busy = failure(kit.createLocker().acquireFenced('a', { waitMs: 30_000 }));
    await vi.advanceTimersByTimeAsync(30_100);
    expect((await busy).code).toBe('LOCK_BUSY');
    expect(await token.release()).toBe(true);
  });

  test('a lease goes on when the real timers come back', async () => {
    const token = await locker.acquireFenced('a', { ttlMs: 60_000 });
    await vi.advanceTimersByTimeAsync(59_000);
    vi.useRealTimers();
    await aborted(token.signal);
    expect(token.signal.reason.reason).toBe('expired');
  });
});

test('a kit can start under fake timers, in a database of its own', async () => {
  vi.useFakeTimers();
  const own = await createTestKit();
  onTestFinished(own.close);
  expect(
    await own.locker.withFenced('a', (token) => own.fence.fencedUpdate(token, 'select 1 as one')),
  ).toEqual({
    rows: [{ one: 1 }],
    rowCount: 1,
  });
});
