// The handles that the table of libraries does not have.
import { PGlite } from '@electric-sql/pglite';
import { drizzle as drizzleOverProxy } from 'drizzle-orm/pg-proxy';
import { drizzle } from 'drizzle-orm/pglite';
import { Kysely, PGliteDialect, PostgresDialect, sql } from 'kysely';
import * as kysely28 from 'kysely28';
import pg from 'pg';
import postgresJs from 'postgres';
import postgresJs3 from 'postgres3';
import { DataSource } from 'typeorm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startPgBouncer, startProxy, until } from '../servers/index.ts';
import { DEPOSIT, token, usePostgres } from '../support/bank.ts';
import { failure } from '../support/failure.ts';
import { neonPoolOn, SUPPORTED } from './libraries.js';
import { createFence, installSql, openFencedBank } from './rig.ts';

const postgres = usePostgres();
const newBank = async () => openFencedBank(await postgres.server.createDatabase());

test('PGlite is guarded by itself, under Drizzle and under Kysely', async () => {
  const { fence } = await newBank();
  const pglite = new PGlite();
  onTestFinished(() => pglite.close());
  await pglite.exec(installSql());
  await pglite.exec("select fencing.claim('{a}', 2, 'owner-2')");
  const kysely = new Kysely({ dialect: new PGliteDialect({ pglite }) });
  for (const transaction of [
    (work) => pglite.transaction(work),
    (work) => drizzle({ client: pglite }).transaction(work),
    (work) => kysely.transaction().execute(work),
  ]) {
    await transaction((tx) => fence.guard(token(2, 'a'), tx));
    await expect(transaction((tx) => fence.guard(token(1, 'a'), tx))).rejects.toMatchObject({
      code: 'STALE_TOKEN',
    });
  }
  await expect(fence.guard(token(2, 'a'), pglite)).rejects.toMatchObject({ code: 'NOT_IN_TRANSACTION' });
});

test("TypeORM's query runner is guarded once it has started a transaction", async () => {
  const { fence, url, tokenOf } = await newBank();
  const source = await new DataSource({ type: 'postgres', url }).initialize();
  onTestFinished(() => source.destroy());
  const runner = source.createQueryRunner();
  for (const outside of [source, runner]) {
    await expect(fence.guard(tokenOf(1), outside)).rejects.toMatchObject({ code: 'NOT_IN_TRANSACTION' });
  }
  await runner.startTransaction();
  await fence.guard(tokenOf(1), runner);
  await expect(fence.guard(tokenOf(2), runner)).rejects.toMatchObject({ code: 'UNCLAIMED_TOKEN' });
});

test('a reserved connection of postgres.js 4 is guarded and stays dead once evicted, and one of 3 is refused', async () => {
  const { fence, url, tokenOf, supersedeFromElsewhere } = await newBank();
  const pools = [postgresJs3(url), postgresJs(url, { max: 1 })];
  onTestFinished(async () => void (await Promise.all(pools.map((sql) => sql.end({ timeout: 0 })))));
  const [older, reserved] = await Promise.all(pools.map((sql) => sql.reserve()));
  await expect(fence.guard(tokenOf(1), older)).rejects.toThrow('postgres.js 3');
  await expect(fence.guard(tokenOf(1), reserved)).rejects.toMatchObject({ code: 'NOT_IN_TRANSACTION' });
  await reserved`begin`;
  await fence.guard(tokenOf(1), reserved);
  await supersedeFromElsewhere();
  await pools[1]`select 1`;
  await expect(reserved`select 1`).rejects.toThrow();
});

test('a COMMIT on a reserved connection of postgres.js whose reply a pooler has lost has an unknown outcome', async () => {
  const { fence, url, tokenOf, balance } = await newBank();
  await using link = await startProxy(url);
  await using bouncer = await startPgBouncer(link);
  const pool = postgresJs(bouncer.through(url), { max: 1 });
  onTestFinished(() => pool.end({ timeout: 0 }));
  const reserved = await pool.reserve();
  await reserved`begin`;
  await fence.guard(tokenOf(1), reserved);
  await reserved.unsafe(DEPOSIT);
  link.stall('replies');
  const error = failure(reserved.unsafe('commit'));
  await until('the commit', async () => (await balance()) === 1);
  link.cut();
  expect(fence.explain(await error)).toMatchObject({ code: 'OUTCOME_UNKNOWN' });
});

test.each(['an eviction', 'an outage'])(
  "%s does not cost Kysely 0.28 the pool's place of a controlled transaction",
  async (ending) => {
    const { fence, url, tokenOf, supersedeFromElsewhere } = await newBank();
    await using proxy = await startProxy(url);
    const pool = new pg.Pool({ connectionString: proxy.url }).on('error', () => {});
    const db = new kysely28.Kysely({ dialect: new kysely28.PostgresDialect({ pool }) });
    const trx = await db.startTransaction().execute();
    await fence.guard(tokenOf(1), trx);
    await (ending === 'an eviction' ? supersedeFromElsewhere() : proxy.cut());
    await failure(trx.rollback().execute());
    await until('an empty pool', () => pool.totalCount === 0, 10_000);
    await db.destroy();
  },
);

test('a transaction whose ROLLBACK pg has timed out and dropped is not committed by the next borrower', async () => {
  const { fence, url, tokenOf, client: connect, balance } = await newBank();
  const blocker = await connect();
  await blocker.query('select pg_advisory_lock(1)');
  const pool = new pg.Pool({ connectionString: url, max: 1 });
  onTestFinished(() => pool.end());
  const client = await pool.connect();
  await client.query('begin');
  await fence.guard(tokenOf(1), client);
  await client.query(DEPOSIT);
  await failure(client.query({ text: 'select pg_advisory_xact_lock(1)', query_timeout: 10 }));
  await failure(client.query({ text: 'rollback', query_timeout: 10 }));
  client.release();

  await blocker.query('select pg_advisory_unlock(1)');
  await pool.query('begin; commit');
  expect(await balance()).toBe(0);
});

test("Knex's next borrower is not refused for a ROLLBACK that Knex has stopped waiting for", async () => {
  const { fence, url, tokenOf, client, untilWaiting, rows } = await newBank();
  const blocker = await client();
  await blocker.query('select pg_advisory_lock(1)');
  const knex = await SUPPORTED['Knex 3'](url);
  onTestFinished(() => knex.close());
  await failure(
    knex.transaction(async (trx, run) => {
      await fence.guard(tokenOf(1), trx);
      run('select pg_advisory_xact_lock(1)').catch(() => {});
      await untilWaiting();
      throw new Error('oops');
    }),
  );
  const next = Promise.allSettled([knex.query('select 1')]);
  await rows('select');
  await blocker.query('select pg_advisory_unlock(1)');
  expect(await next).toMatchObject([{ status: 'fulfilled' }]);
});

test('a client whose COMMIT has failed can be used at once', async () => {
  const { fence, url, tokenOf, rows } = await newBank();
  await rows(
    'alter table accounts add unique (balance, id) deferrable initially deferred, drop constraint accounts_pkey',
  );
  const client = new pg.Client(url);
  onTestFinished(() => client.end());
  await client.connect();
  await client.query('begin');
  await fence.guard(tokenOf(1), client);
  await client.query('update accounts set id = 1');
  // A callback hears of the error before pg has read that the transaction is over.
  const next = new Promise((resolve) =>
    client.query('commit', () => resolve(client.query('select 1 as one'))),
  );
  expect(await next).toMatchObject({ rows: [{ one: 1 }] });
});

test("the pool's next borrower is not refused for a ROLLBACK that its last one did not await", async () => {
  const { fence, url, tokenOf } = await newBank();
  const pool = new pg.Pool({ connectionString: url, max: 1 });
  onTestFinished(() => pool.end());
  const client = await pool.connect();
  await client.query('begin');
  await fence.guard(tokenOf(1), client);
  const rollingBack = client.query('rollback');
  client.release();
  expect((await pool.query('select 1 as one')).rows).toEqual([{ one: 1 }]);
  await rollingBack;
});

test('a driver of Drizzle that is not tested is refused, and nothing is sent', async () => {
  const { fence, tokenOf } = await newBank();
  const send = vi.fn();
  await expect(fence.guard(tokenOf(1), drizzleOverProxy(send))).rejects.toThrow(
    /Drizzle \(PgRemoteSession\).*Use/,
  );
  expect(send).not.toHaveBeenCalled();
});

// A crash fails it too: vitest reports uncaught errors.
test('Kysely on Neon is refused by name until a fence has a Neon pool, and then survives an eviction', async () => {
  const { fence, url, tokenOf, supersedeFromElsewhere, balance } = await newBank();
  const [kyselys, fences] = [await neonPoolOn(url), await neonPoolOn(url)];
  onTestFinished(async () => void (await Promise.all([kyselys.close(), fences.close()])));
  const db = new Kysely({ dialect: new PostgresDialect({ pool: kyselys.pool }) });
  const evictedUnder = (guarding) =>
    db.transaction().execute(async (trx) => {
      await guarding.guard(tokenOf(1), trx);
      await sql.raw(DEPOSIT).execute(trx);
      await supersedeFromElsewhere();
      await until('the client to notice', () => !kyselys.pool._clients[0]._queryable);
    });

  await expect(evictedUnder(fence)).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
    message: expect.stringMatching(/Neon.*createFence/),
  });
  const onNeon = createFence({ pool: fences.pool });
  expect(onNeon.explain(await failure(evictedUnder(onNeon)))).toMatchObject({ code: 'ROLLED_BACK' });
  expect(await balance()).toBe(0);
});
