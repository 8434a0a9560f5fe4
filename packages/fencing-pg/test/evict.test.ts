import { expect, test } from 'vitest';
import { startProxy, startScript, until } from '../../../test/servers/index.ts';
import { asRole, connect, DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';

const postgres = usePostgres();
const commit = async (holder) => (await holder.query('commit')).command;
const TYPED = /^(ROLLED_BACK|OUTCOME_UNKNOWN)$/;

test.each([
  ['idle', "state = 'idle in transaction' and backend_xid is not null", TYPED],
  ['sending', "wait_event = 'ClientRead'", TYPED],
  ['not reading', "wait_event = 'ClientWrite'", TYPED],
  ['kysely', "state = 'idle in transaction' and backend_xid is not null", /^(?!committed)/],
])('a process frozen while %s is rolled back, and wakes to an error', async (state, stuck, outcome) => {
  const { url, fence, backends, balance } = await postgres.openBank();
  await fence.claim(token(1));
  await using holder = startScript(new URL('frozen-holder.ts', import.meta.url), {
    url,
    token: token(1),
    state,
  });
  const guarding = "pid in (select pid from fencing.fence_guards('{account:1}'))";
  await until('the holder to freeze', async () => (await backends(`${stuck} and ${guarding}`)).length > 0);

  const start = performance.now();
  await fence.claim(token(2));
  expect(performance.now() - start).toBeGreaterThan(990);
  expect(performance.now() - start).toBeLessThan(4000);
  await fence.fencedUpdate(token(2), 'update accounts set balance = balance + 10');
  holder.thaw();
  expect(await holder.receive()).toMatch(outcome);
  expect(await holder.exited).toBe(0);
  expect(await balance()).toBe(10);
});

test('a client that fell silent in the middle of its claim is ended too', async () => {
  const { fence, client, fenceOf } = await postgres.openBank({ graceMs: 0 });
  await (await client()).query("begin; select fencing.claim('{account:1}', 1, 'silent')");
  await fence.claim(token(2));
  expect(await fenceOf()).toBe(2);
});

test('a claim with less time than the grace period still gets past', async () => {
  const { fence, hold, fenceOf } = await postgres.openBank({ graceMs: 60_000 });
  await hold(token(1));
  await fence.claim(token(2), { timeoutMs: 3000 });
  expect(await fenceOf()).toBe(2);
});

test("pg's query timeout spares no frozen holder, also while its writers fill the pool", async () => {
  const { url, hold, fenceOf, untilWaiting } = await postgres.openBank();
  const { fence } = connect(`${url}?query_timeout=2000`, { graceMs: 2500, poolConfig: { max: 4 } });
  await hold(token(1)).then((holder) => holder.query(DEPOSIT));
  const claim = fence.claim(token(2));
  await untilWaiting();
  const writers = Array.from({ length: 40 }, () => fence.fencedUpdate(token(1), DEPOSIT));
  await Promise.all([claim, Promise.allSettled(writers)]);
  expect(await fenceOf()).toBe(2);
});

test.each([1, 4])('a pool of %i gets past many frozen holders at once', async (max) => {
  const { fence, hold, fenceOf } = await postgres.openBank({ graceMs: 100, poolConfig: { max } });
  const keys = Array.from({ length: 8 }, (_, n) => `key:${n}`);
  await Promise.all(keys.map((key) => hold(token(1, key))));
  await Promise.all(keys.map((key) => fence.claim(token(2, key))));
  for (const key of keys) expect(await fenceOf(key)).toBe(2);
});

test("no stale or repeated claim cuts the current holder's transaction", async () => {
  const { fence, hold, rows } = await postgres.openBank({ graceMs: 0 });
  const holder = await hold(token(5));
  await fence.claim(token(5));
  await fence.claim(token(5, ['account:1', 'one more']));
  for (const stale of [token(4), token(5, 'account:1', 'other')]) {
    await expect(fence.claim(stale)).rejects.toMatchObject({ code: 'STALE_TOKEN' });
  }
  const evict = "select fencing.evict('{account:1}', $1, $2, 'infinity')";
  await expect(rows(evict, [4, 'late'])).rejects.toMatchObject({ code: 'ZF001' });
  await rows(evict, [5, 'owner-5']);
  expect(await commit(holder)).toBe('COMMIT');
});

test('only the backends that guard the key, in this database, are ended', async () => {
  const { fence, hold } = await postgres.openBank({ graceMs: 0 });
  const old = [await hold(token(1)), await hold(token(1))];
  const bystanders = [await hold(token(1, 'account:2')), await (await postgres.openBank()).hold(token(1))];
  await fence.claim(token(2));
  for (const holder of old) await expect(commit(holder)).rejects.toThrow();
  for (const holder of bystanders) expect(await commit(holder)).toBe('COMMIT');
});

test.each([
  ['its deadline', { timeoutMs: 3000 }, { code: 'FENCE_BUSY' }],
  ['an abort', { timeoutMs: 60_000, aborts: true }, { name: 'AbortError' }],
])('an eviction that reaches Postgres after %s ends nobody', async (_, { timeoutMs, aborts }, error) => {
  const { url, hold, backends } = await postgres.openBank();
  const holder = await hold(token(1));
  await using proxy = await startProxy(url);
  const { fence, pool } = connect(proxy.url, { graceMs: 0 });
  const controller = new AbortController();
  pool.on('connect', (client) => {
    const query = client.query.bind(client);
    client.query = (request) => {
      if (request.text.includes('.fence_contest(')) {
        proxy.stall('requests');
        if (aborts) setImmediate(() => controller.abort());
      }
      return query(request);
    };
  });
  await expect(fence.claim(token(2), { timeoutMs, signal: controller.signal })).rejects.toMatchObject(error);
  proxy.resume();
  await until('the late statement to end', () => pool.idleCount === pool.totalCount);
  expect(await backends(`pid = ${holder.pid}`)).toHaveLength(1);
  expect(await commit(holder)).toBe('COMMIT');
});

test('a claim evicts over a link that is slower than its first eviction allows for', async () => {
  const { url, hold, fenceOf } = await postgres.openBank();
  await hold(token(1));
  await using proxy = await startProxy(url);
  const { fence, pool } = connect(proxy.url, { graceMs: 0 });
  await pool.query('select');
  proxy.delay(220, 'requests');
  await fence.claim(token(2), { timeoutMs: 30_000 });
  expect(await fenceOf()).toBe(2);
});

test("an application role ends its own role's backends, and names those it may not end", async () => {
  const { url, admin, hold, rows, balance } = await postgres.openBank();
  const [appUrl, otherUrl] = [await asRole(url, 'app'), await asRole(url, 'other')];
  await admin.fence.install({ grantTo: ['app', 'other'] });
  await rows('grant all on accounts to app, other');
  const app = connect(appUrl, { graceMs: 0 }).fence;
  const other = connect(otherUrl, { graceMs: 0 }).fence;

  await app.claim(token(1));
  const cut = app.fencedTransaction(token(1), async ({ query }) => {
    const { pid } = (await query(`${DEPOSIT} returning pg_backend_pid() as pid`)).rows[0];
    await expect(other.claim(token(2))).rejects.toMatchObject({
      code: 'FENCE_BUSY',
      pids: [pid],
      message: expect.stringMatching(`backend ${pid}.*pg_signal_backend`),
    });
    await app.claim(token(3));
  });
  await expect(cut).rejects.toMatchObject({ code: expect.stringMatching(TYPED) });
  expect(await balance()).toBe(0);

  const superuser = await hold(token(4));
  await expect(app.claim(token(5))).rejects.toMatchObject({ denied: true, pids: [superuser.pid] });
});
