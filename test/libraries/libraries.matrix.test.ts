// One suite for every database library. A crash fails it too: vitest reports uncaught errors.
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startPgBouncer, startProxy, until } from '../servers/index.ts';
import { DEPOSIT, token, usePostgres } from '../support/bank.ts';
import { failure } from '../support/failure.ts';
import { openOldestPostgresJs, REFUSED, SUPPORTED } from './libraries.js';
import { generatePrismaClient } from './prisma-client.ts';
import { checkRecipes } from './recipes.ts';
import { openFencedBank } from './rig.ts';

beforeAll(generatePrismaClient);

describe('the recipes in the manual', () => checkRecipes(usePostgres()));

/**
 * Starts a server for one library's tests. A single server would gather a database for every test of this
 * file, 60,000 files in all, and a busy disk can take minutes to delete those.
 */
function useLibrary(open) {
  const postgres = usePostgres();
  return async (options = {}) => openLibrary(open, await postgres.createFencedDatabase(), options);
}

/** PgBouncer, and a proxy that carries its connections to Postgres. */
async function startPooler(url) {
  const link = await startProxy(url);
  onTestFinished(() => link.stop());
  const bouncer = await startPgBouncer(link);
  onTestFinished(() => bouncer.stop());
  return { url: bouncer.through(url), link };
}

async function openLibrary(open, url, { hasPooler = false }) {
  const bank = await openFencedBank(url);
  const pooler = hasPooler ? await startPooler(url) : undefined;
  const proxy = await startProxy(pooler?.url ?? url);
  onTestFinished(() => proxy.stop());
  const library = await open(proxy.url);
  onTestFinished(() => library.close());

  /** A transaction under token 1. postgres.js rejects as soon as its connection ends, so `work` is awaited too. */
  async function guarded(work, held = bank.tokenOf(1)) {
    let working;
    const guardAndWork = async (handle, run) => {
      await bank.fence.guard(held, handle);
      await work(run, handle);
    };
    try {
      await library.transaction((handle, run) => (working = guardAndWork(handle, run)));
    } finally {
      await working?.catch(() => {});
    }
  }

  /** Ways for the transaction's backend to end. Each resolves once a newer token is current. */
  const endings = {
    evicted: bank.supersedeFromElsewhere,
    async cut() {
      proxy.cut();
      await bank.supersedeFromElsewhere();
    },
  };

  /** Stalls in a transaction until its backend has ended, and then writes. Gives what was thrown. */
  async function writeAfter(ending, { hasTraffic }) {
    let traffic;
    const error = await failure(
      guarded(async (run) => {
        await run(DEPOSIT);
        await endings[ending]();
        await until('the client hangs up', () => proxy.connections === 0);
        if (hasTraffic) {
          traffic = library.query('select 1').catch(() => {});
          // Most pools keep the dead connection's place until the transaction ends. The others reopen it now.
          await Promise.race([traffic, bank.rows('select pg_sleep(0.1)')]);
        }
        await run(DEPOSIT);
      }),
    );
    await traffic;
    return error;
  }

  return { ...bank, proxy, pooler, library, guarded, writeAfter };
}

const AFTERMATHS = ['evicted', 'cut'].flatMap((ending) =>
  [false, true].map((hasTraffic) => ({ ending, hasTraffic })),
);

describe.each(Object.entries(SUPPORTED))('%s', (name, open) => {
  const setUp = useLibrary(open);

  test('the current token commits, and a stale or unclaimed one is refused', async () => {
    const { fence, guarded, tokenOf, balance } = await setUp();
    const deposit = (value) => guarded((run) => run(DEPOSIT), tokenOf(value));
    await fence.claim(tokenOf(2));
    await deposit(2);
    expect(fence.explain(await failure(deposit(1)))).toMatchObject({
      code: 'STALE_TOKEN',
      offered: 1,
      current: 2,
    });
    expect(fence.explain(await failure(deposit(3)))).toMatchObject({ code: 'UNCLAIMED_TOKEN' });
    expect(await balance()).toBe(1);
  });

  test('keys that look like placeholders stay text', async () => {
    const { fence, guarded, balance } = await setUp();
    const keys = [
      'what?',
      '\\?',
      '??',
      '$1',
      '$$',
      ':name',
      'a::int',
      '@x',
      "it's",
      '"',
      '%s',
      '; commit',
      'é',
    ];
    for (const held of [token(1, keys, 'who? $1 :me'), token(2, 'what?')]) {
      await fence.claim(held);
      await guarded((run) => run(DEPOSIT), held);
    }
    expect(await balance()).toBe(2);
  });

  test('the handle outside the transaction is refused, from inside one too', async () => {
    const { fence, library, guarded, tokenOf } = await setUp();
    const refused = () =>
      expect(fence.guard(tokenOf(1), library.outside)).rejects.toMatchObject({ code: 'NOT_IN_TRANSACTION' });
    await refused();
    await guarded(refused);
  });

  test('a transaction that has ended is refused', async () => {
    const { fence, guarded, tokenOf } = await setUp();
    let ended;
    await guarded(async (_run, handle) => {
      ended = handle;
    });
    await expect(fence.guard(tokenOf(1), ended)).rejects.toThrow(/transaction/i);
  });

  test('a newer claim waits for the open transaction, and the next one is stale', async () => {
    const { fence, guarded, rows, key, untilWaiting, balance } = await setUp();
    let claimed;
    await guarded(async (run) => {
      claimed = rows("select fencing.claim($1, 2, 'newer', now() + interval '1 min')", [[key]]);
      await untilWaiting();
      await run(DEPOSIT);
    });
    await claimed;
    expect(fence.explain(await failure(guarded((run) => run(DEPOSIT))))).toMatchObject({
      code: 'STALE_TOKEN',
    });
    expect(await balance()).toBe(1);
  });

  test.each(AFTERMATHS)(
    'nothing commits once the backend is $ending (other traffic: $hasTraffic), and explain tells which',
    async ({ ending, hasTraffic }) => {
      const { fence, library, writeAfter, balance } = await setUp();
      const error = await writeAfter(ending, { hasTraffic });
      expect(await balance()).toBe(0);
      if (ending === 'evicted') expect(fence.explain(error)).toMatchObject({ code: 'ROLLED_BACK' });
      else expect(fence.explain(error)).toBe(error);
      await library.query(DEPOSIT);
      expect(await balance()).toBe(1);
    },
  );

  test("a sibling's write that would follow the rollback on its connection does not run", async () => {
    const { guarded, client, untilWaiting, balance } = await setUp();
    const blocker = await client();
    await blocker.query('select pg_advisory_lock(1)');
    const hasThrown = Promise.withResolvers();
    let sibling;
    const error = failure(
      guarded(async (run) => {
        sibling = Promise.allSettled([run('select pg_advisory_xact_lock(1)').then(() => run(DEPOSIT))]);
        await untilWaiting();
        hasThrown.resolve();
        throw new Error('oops');
      }),
    );
    await hasThrown.promise;
    await blocker.query('select pg_advisory_unlock(1)');
    await Promise.all([error, sibling]);
    expect(await balance()).toBe(0);
  });

  test('an eviction during a statement is a rollback', async () => {
    const { fence, guarded, backends, supersedeFromElsewhere } = await setUp();
    const error = failure(guarded((run) => run('select pg_sleep(60)')));
    await until('the statement runs', async () => (await backends("wait_event = 'PgSleep'")).length > 0);
    await supersedeFromElsewhere();
    expect(fence.explain(await error)).toMatchObject({ code: 'ROLLED_BACK' });
  });

  test('an eviction after the last statement is a rollback', async () => {
    const { fence, guarded, proxy, key, supersedeFromElsewhere, balance } = await setUp();
    const evicted = guarded(async (run) => {
      await run(DEPOSIT);
      await supersedeFromElsewhere();
      await until('the client hangs up', () => proxy.connections === 0);
    });
    const explained = fence.explain(await failure(evicted));
    expect(explained).toMatchObject({
      code: 'ROLLED_BACK',
      message: expect.not.stringContaining(`"${key}"`),
    });
    expect(await balance()).toBe(0);
  });

  test('a COMMIT whose reply is lost is never called a rollback', async () => {
    const { fence, guarded, proxy, balance } = await setUp();
    const error = failure(
      guarded(async (run) => {
        await run(DEPOSIT);
        proxy.stall('replies');
      }),
    );
    await until('the commit', async () => (await balance()) === 1);
    proxy.cut();
    proxy.resume();
    // postgres.js does not say which statement a broken connection was running.
    const code = name.includes('postgres.js') ? 'CONNECTION_CLOSED' : 'OUTCOME_UNKNOWN';
    expect(fence.explain(await error)).toMatchObject({ code });
  });

  test("an eviction is a rollback, also if a pooler's error arrives together with the backend's", async () => {
    const { fence, guarded, proxy, pooler, backends, supersedeFromElsewhere, balance } = await setUp({
      hasPooler: true,
    });
    const error = failure(guarded((run) => run(DEPOSIT).then(() => run('select pg_sleep(60)'))));
    await until('the statement runs', async () => (await backends("wait_event = 'PgSleep'")).length > 0);
    proxy.stall('replies');
    const { connections } = pooler.link;
    await supersedeFromElsewhere();
    await until('the pooler hangs up', () => pooler.link.connections < connections);
    expect(await balance()).toBe(0);
    proxy.resume();
    expect(fence.explain(await error)).toMatchObject({ code: 'ROLLED_BACK' });
  });

  test('a COMMIT whose reply a pooler has lost has an unknown outcome', async () => {
    const { fence, guarded, pooler, balance } = await setUp({ hasPooler: true });
    const error = failure(
      guarded(async (run) => {
        await run(DEPOSIT);
        pooler.link.stall('replies');
      }),
    );
    await until('the commit', async () => (await balance()) === 1);
    pooler.link.cut();
    pooler.link.resume();
    expect(fence.explain(await error)).toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  });

  test('an eviction during COMMIT has an unknown outcome', async () => {
    const { fence, guarded, rows, backends, supersedeFromElsewhere } = await setUp();
    await rows(`
      create function linger() returns trigger language plpgsql as 'begin perform pg_sleep(60); return null; end';
      create constraint trigger linger after update on accounts initially deferred
        for each row execute function linger()`);
    const error = failure(guarded((run) => run(DEPOSIT)));
    await until('COMMIT runs', async () => (await backends("wait_event = 'PgSleep'")).length > 0);
    await supersedeFromElsewhere();
    expect(fence.explain(await error)).toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  });

  test('a caller that locks its key again inside the transaction is told so', async () => {
    const { fence, guarded, key, tokenOf } = await setUp();
    const evicted = guarded(async (run) => {
      await fence.claim(tokenOf(2));
      await run(DEPOSIT);
    });
    expect(fence.explain(await failure(evicted))).toMatchObject({
      code: 'ROLLED_BACK',
      message: expect.stringContaining(`this process locked "${key}" again`),
    });
  });

  test("explain knows the errors of the fence's SQL, and leaves others and an outage alone", async () => {
    const { fence, library, guarded, proxy } = await setUp();
    const explained = async (sql) => fence.explain(await failure(guarded((run) => run(sql))));
    await fence.protect({ table: 'accounts', key: ['account:', { column: 'id' }] });
    expect(await explained(DEPOSIT)).toMatchObject({ code: 'UNGUARDED_WRITE' });
    await fence.claim(token(5, 'other'));
    const stale = await explained("select fencing.guard(array['other'], 4, 'me')");
    expect(stale).toMatchObject({ code: 'STALE_TOKEN', key: 'other', offered: 4, current: 5 });

    const ownMistake = await failure(library.query('select 1 / 0'));
    expect(fence.explain(ownMistake)).toBe(ownMistake);
    proxy.refuse();
    proxy.cut();
    const outage = await failure(library.query('select 1'));
    expect(fence.explain(outage)).toBe(outage);
  });
});

describe('Prisma', () => {
  const setUp = useLibrary(SUPPORTED['Prisma 7']);

  test('runs no more of a nested write once its own timeout has rolled the transaction back', async () => {
    const { fence, library, tokenOf, client, rows, untilWaiting } = await setUp();
    await rows('create table entries (id int primary key, account_id int)');
    const blocker = await client();
    await blocker.query(`begin; ${DEPOSIT}`);
    const timers = vi.spyOn(globalThis, 'setTimeout');
    onTestFinished(() => timers.mockRestore());
    const timeout = 654_321;
    const work = async (tx) => {
      await fence.guard(tokenOf(1), tx);
      await tx.account.update({ where: { id: 1 }, data: { balance: 5, entries: { create: { id: 1 } } } });
    };
    const error = failure(library.outside.$transaction(work, { maxWait: 60_000, timeout }));

    await untilWaiting();
    const [timeOut] = timers.mock.calls.find(([, delayMs]) => delayMs === timeout);
    timeOut();
    await blocker.query('rollback');
    await error;
    expect(await rows('table entries')).toEqual([]);
  });
});

describe('postgres.js 4.0', () => {
  const setUp = useLibrary(openOldestPostgresJs);

  test.each(AFTERMATHS)(
    'commits nothing once the backend is $ending (other traffic: $hasTraffic)',
    async ({ ending, hasTraffic }) => {
      const { writeAfter, balance } = await setUp();
      expect(await writeAfter(ending, { hasTraffic })).toMatchObject({ code: 'CONNECTION_CLOSED' });
      expect(await balance()).toBe(0);
    },
  );
});

describe.each(Object.entries(REFUSED))('%s', (_name, open) => {
  const setUp = useLibrary(open);

  test('is refused by name, since its write after an eviction would commit', async () => {
    const { writeAfter, balance } = await setUp();
    const error = await writeAfter('evicted', { hasTraffic: true });
    expect(await balance()).toBe(0);
    expect(error).toMatchObject({
      code: 'INVALID_ARGUMENT',
      message: expect.stringMatching(/postgres\.js 3.*Upgrade|PostgresJSConnection.*Use/),
    });
  });
});
