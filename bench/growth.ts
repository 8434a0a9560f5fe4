// npx -y pnpm bench:growth [ID-PREFIX...]
// What happens at ten times the usual size. Needs --expose-gc.
import { setTimeout as sleep } from 'node:timers/promises';
import { createFence, type Fence } from '@fenced-redlock/fencing-pg';
import { createLocker, type Locker, OverloadedError } from '@fenced-redlock/lock';
import pg from 'pg';
import { startPostgres } from '../test/servers/index.ts';
import { type Rig, runChecks } from './checks.ts';
import { count, times } from './format.ts';
import { heapBytes, inTurns, range, rate, timeMs } from './measure.ts';

await using postgres = await startPostgres();

async function openFence() {
  const pool = new pg.Pool({ connectionString: await postgres.createDatabase(), max: 16 });
  const fence = createFence({ pool });
  await fence.install();
  await pool.query('create table accounts as select generate_series(1, 100000) as id, 0 as balance');
  await pool.query('alter table accounts add primary key (id)');
  return { pool, fence };
}

const leases =
  (total: number) =>
  async ({ urls, report }: Rig) => {
    await using locker = createLocker({ nodes: urls });
    const before = heapBytes();
    const signals: AbortSignal[] = [];
    await rate(total, 1000, async (i) => {
      try {
        signals.push((await locker.acquireFenced(`lease:${i}`, { autoExtend: true })).signal);
      } catch (error) {
        // Renewals go first, so a machine that they fill refuses the rest. That is a result, not a failure.
        if (!(error instanceof OverloadedError)) throw error;
      }
    });
    await sleep(15_000);
    const bytes = (heapBytes() - before) / signals.length;
    const lost = signals.filter(({ aborted }) => aborted).length;
    report(
      `${count(total)} leases of 10 s, each with its signal, renewed for 15 s`,
      `${count(total - signals.length)} refused, ${lost} lost; ${count(bytes)} bytes of heap each`,
    );
  };

/** A measure of locked writes a second. Each call goes on to other accounts. */
function deposits(locker: Locker, fence: Fence) {
  let serial = 0;
  return () =>
    rate(5000, 64, () => {
      const id = 1 + ((serial++ * 7919) % 100_000);
      return locker.withFenced(`account:${id}`, (token) =>
        fence.fencedUpdate(token, 'update accounts set balance = balance + 1 where id = $1', [id]),
      );
    });
}

await runChecks({
  'leases-10000': leases(10_000),
  'leases-30000': leases(30_000),
  'leases-100000': leases(100_000),

  async keys({ urls, info, report }) {
    await using locker = createLocker({ nodes: urls });
    for (const part of [1, 2]) {
      const perSecond = await rate(250_000, 256, async (i) =>
        (await locker.acquireFenced(`order:${part}:${i}`)).release(),
      );
      const megabytes = Number(await info('memory', 'used_memory')) / 1e6;
      report(
        `${count(part * 250_000)} distinct keys`,
        `${megabytes.toFixed(1)} MB in all on a node; ${count(perSecond)} cycles a second`,
      );
    }
  },

  // On one node, as Redis times a call by the wall clock and so includes waiting for a core.
  async scripts({ nodes, urls, info, report }) {
    await using locker = createLocker({ nodes: urls.slice(0, 1) });
    async function timeScripts(
      title: string,
      total: number,
      callers: number,
      keysFor: (i: number) => string[],
    ) {
      await nodes[0]?.call('CONFIG', 'RESETSTAT');
      await rate(total, callers, async (i) => {
        const token = await locker.acquireFenced(keysFor(i));
        await token.extend();
        await token.release();
      });
      const percentiles = await info('latencystats', 'latency_percentiles_usec_evalsha');
      const micros = percentiles?.split(',').map((field) => count(Number(field.split('=')[1])));
      report(
        `A script call's time in Redis, p50 / p99 / p99.9: ${title}`,
        micros ? `${micros.join(' / ')} µs` : 'Needs Redis 7',
      );
    }
    const many = range(256).map((i) => `part:${i}`);
    await timeScripts('1,000 callers', 100_000, 1000, (i) => [`order:${i}`]);
    await timeScripts('1,000 callers on 250 keys', 20_000, 1000, (i) => [`hot:${i % 250}`]);
    await timeScripts('256 keys a lock', 500, 1, () => many);
    await timeScripts('256 keys a lock, contended', 300, 3, () => many);
  },

  async rows({ urls, report }) {
    const [small, large] = [await openFence(), await openFence()];
    const owner = 'growth';
    const claims = await rate(1_000_000, 1000, (i) =>
      large.fence.claim({ keys: [`old:${i}`], value: 1, owner }),
    );
    await using smallLocker = createLocker({ nodes: urls, fence: small.fence });
    await using largeLocker = createLocker({ nodes: urls, fence: large.fence });
    const [smallRate, largeRate] = await inTurns(
      9,
      deposits(smallLocker, small.fence),
      deposits(largeLocker, large.fence),
    );
    const pruneMs = await timeMs(() => large.fence.prune({ olderThanMs: 1 }));
    report(
      'A million fence rows',
      `Claimed at ${count(claims)} a second; locked writes then run at ${times(largeRate / smallRate)}; \`prune\` takes ${(pruneMs / 1000).toFixed(1)} s`,
    );
    await Promise.all([small.pool.end(), large.pool.end()]);
  },

  async protected({ report }) {
    const { pool, fence } = await openFence();
    await pool.query(
      "create table plain as select *, 'a' as bank from accounts; create table guarded as table plain",
    );
    await fence.protect({ table: 'guarded', key: ['bank:', { column: 'bank' }] });
    const token = { keys: ['bank:a'], value: 1, owner: 'growth' };
    await fence.claim(token);
    const afterVacuum = (write: () => Promise<unknown>) => async () => {
      await pool.query('vacuum plain, guarded');
      return timeMs(write);
    };
    const [plainMs, guardedMs] = await inTurns(
      5,
      afterVacuum(() => pool.query('update plain set balance = balance + 1')),
      afterVacuum(() => fence.fencedUpdate(token, 'update guarded set balance = balance + 1')),
    );
    report(
      'One update of 100,000 rows in a protected table',
      `${count(guardedMs)} ms, against ${count(plainMs)} ms unprotected`,
    );
    await pool.end();
  },
});
