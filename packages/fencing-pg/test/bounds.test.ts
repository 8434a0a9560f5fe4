// The bounds that are too long to wait for. The fence counts them in ticks of setInterval, which is faked here.
import pg from 'pg';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { startProxy, until } from '../../../test/servers/index.ts';
import { connect, DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';
import { failure } from '../../../test/support/failure.ts';

const postgres = usePostgres();
const current = token(1);

beforeEach(() => void vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] }));
afterEach(() => {
  // Lets the timer that all transactions share find itself idle, and stop.
  vi.advanceTimersByTime(1000);
  vi.useRealTimers();
});

async function claimedBank() {
  const bank = await postgres.openBank();
  await bank.fence.claim(current);
  return {
    ...bank,
    transact: (work) => bank.fence.fencedTransaction(current, work),
    join: (work) => bank.fence.fencedTransaction(current, { join: true }, work),
  };
}

function gate() {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return { open, opened };
}

test('a silent connection is given up after five minutes in which Postgres lets nobody ask about it', async () => {
  const { url } = await claimedBank();
  const { pathname } = new URL(url);
  await using proxy = await startProxy(new URL(pathname, postgres.server.url).href);
  const { fence } = connect(proxy.url, { poolConfig: { max: 1 } });
  await fence.installedVersion();
  await connect(postgres.server.url).pool.query(
    `alter database ${pg.escapeIdentifier(pathname.slice(1))} allow_connections false`,
  );
  proxy.silence();
  let error;
  void failure(fence.fencedUpdate(current, DEPOSIT)).then((thrown) => (error = thrown));
  await until('the fence to ask twice', () => {
    vi.advanceTimersByTime(250);
    return proxy.attempts > 2;
  });
  await vi.advanceTimersByTimeAsync(60_000);
  expect(error).toBeUndefined();
  await vi.advanceTimersByTimeAsync(240_000);
  expect(error).toMatchObject({ code: 'OUTCOME_UNKNOWN', message: expect.stringContaining('5 minutes') });
});

test('joined work that waits for a later query of the enclosing work fails, and nothing commits', async () => {
  const { transact, join, balance } = await claimedBank();
  const joined = gate();
  const stuck = transact(async ({ query }) => {
    await query(DEPOSIT);
    const later = joined.opened.then(() => query(DEPOSIT));
    await Promise.allSettled([
      join(async () => {
        joined.open();
        await later;
      }),
      later,
    ]);
  });
  const error = failure(stuck);
  await joined.opened;
  await vi.advanceTimersByTimeAsync(31_000);
  expect(await error).toMatchObject({
    code: 'ROLLED_BACK',
    message: expect.stringContaining('Joined work must not wait'),
  });
  expect(await balance()).toBe(0);
});

test('joined work may pause for long while nobody waits, and keep others waiting while its statement runs', async () => {
  const { transact, join, client, untilWaiting, balance } = await claimedBank();
  const rival = await client();
  await rival.query(`begin; ${DEPOSIT}`);
  const [joined, resumed] = [gate(), gate()];
  const done = transact(({ query }) =>
    Promise.all([
      join(async (section) => {
        joined.open();
        await resumed.opened;
        await section.query(DEPOSIT);
      }),
      resumed.opened.then(() => query(DEPOSIT)),
    ]),
  );
  await joined.opened;
  await vi.advanceTimersByTimeAsync(60_000);
  resumed.open();
  await untilWaiting();
  vi.advanceTimersByTime(60_000);
  await rival.query('commit');
  await done;
  expect(await balance()).toBe(3);
});
