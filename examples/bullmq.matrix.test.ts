import { Queue } from 'bullmq';
import { expect, onTestFinished, test } from 'vitest';
import { useExamples } from '../test/examples/rig.ts';
import { until } from '../test/servers/index.ts';
import { lockerOn } from '../test/support/lockers.ts';

const { servers, run, rows } = useExamples();

/** Records when each job's write ran, and holds it up for as long as advisory lock 1 is taken. */
const RECORDER = `
  create table runs (tenant int, kind text, during tstzrange);
  create function record() returns trigger language plpgsql as $$
  declare started timestamptz := clock_timestamp();
  begin
    perform pg_advisory_xact_lock_shared(1), pg_sleep(0.02);
    insert into runs values (new.tenant, tg_argv[0], tstzrange(started, clock_timestamp()));
    return new;
  end $$;
  create trigger record before insert on orders for each row execute function record('import');
  create trigger record before update of total on totals for each row execute function record('rebuild')`;

/** For each kind of job, the most that were running for one tenant when one of that kind began, or began during it. */
const MOST_AT_ONCE = `
  select kind, max((
    select count(*) from runs other where other.tenant = run.tenant
      and case run.kind when 'import' then other.during @> lower(run.during) else other.during && run.during end
  ))::int as most
  from runs run group by kind order by kind`;

test('a tenant runs three imports at most and its rebuild alone, under one scheduler at a time', {
  timeout: 120_000,
}, async () => {
  const workers = [run('bullmq.ts'), run('bullmq.ts')];
  const queue = new Queue('tenants', { connection: { url: servers.env.QUEUE_URL } });
  onTestFinished(() => queue.close());
  const locker = lockerOn(servers.env.REDIS_URLS.split(','));
  await until('a standby', async () => (await locker.inspect('scheduler')).waiters === 1);
  await rows(RECORDER);

  const gate = await servers.pool.connect();
  onTestFinished(() => gate.release(true));
  await gate.query('select pg_advisory_lock(1)');
  const imports = (tenant) => Array(24).fill({ name: 'import', data: { tenant, amount: tenant } });
  await queue.addBulk([...imports(1), ...imports(2)]);
  // The first tenant's jobs fill every worker, so the second's run only because those are put back.
  await until('three imports of each tenant', async () => {
    const waiting = await rows("select from pg_stat_activity where wait_event = 'advisory'");
    return waiting.length >= 6;
  });
  await queue.add('rebuild', { tenant: 1 }, { lifo: true });
  await rows("insert into totals values (1, 0, 'infinity')");
  await until('a rebuild in line', async () =>
    (await locker.inspect('tenant:1')).waiting.some(({ mode }) => mode === 'exclusive'),
  );
  await gate.query('select pg_advisory_unlock(1)');
  await until('every import', async () => (await rows('select from orders')).length === 48);

  const leaders = workers.filter(({ output }) => output.includes('scheduling'));
  expect(leaders).toHaveLength(1);
  leaders[0].child.kill('SIGTERM');
  expect(await leaders[0].code).toBe(0);
  await rows('update totals set due = now()');
  await until('the rebuilds of the next scheduler', async () => {
    const totals = await rows('select total from totals order by tenant');
    return totals.map(({ total }) => total).join() === '24,48';
  });

  expect(await rows(MOST_AT_ONCE)).toEqual([
    { kind: 'import', most: 3 },
    { kind: 'rebuild', most: 1 },
  ]);
  expect(workers.map(({ output }) => output)).toEqual(['scheduling\n', 'scheduling\n']);
});
