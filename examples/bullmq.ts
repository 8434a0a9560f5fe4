// BullMQ workers. However many of these run, a tenant has three imports at a time at most, its rebuild runs
// alone, and one process schedules the rebuilds.
// QUEUE_URL=redis://… REDIS_URLS=redis://…,redis://…,redis://… DATABASE_URL=postgres://… node examples/bullmq.ts
// Give it work with: new Queue('tenants', { connection }).add('import', { tenant: 7, amount: 10 })
import { setTimeout as sleep } from 'node:timers/promises';
import { DelayedError, type Job, Queue, Worker } from 'bullmq';
import { LockBusyError, type Token } from 'fenced-redlock/lock';
import { close, fence, locker, pool, shutdown } from './setup.ts';

type TenantJob = Job<{ tenant: number; amount?: number }>;

const { QUEUE_URL } = process.env;
if (!QUEUE_URL) throw new Error('Set QUEUE_URL');
const connection = { url: QUEUE_URL };

// Processes that start together would race to create the tables.
await locker.withFenced('schema', () =>
  pool.query(`
    create table if not exists orders (job text primary key, tenant int not null, amount int not null);
    create table if not exists totals (tenant int primary key, total int, due timestamptz not null)`),
);

/** Imports hold permits, which do not keep them apart, so each writes only a row of its own. */
function importOrder({ id, data: { tenant, amount } }: TenantJob) {
  return locker.withFenced(`tenant:${tenant}`, { limit: 3, waitMs: 1000 }, (token) =>
    fence.fencedUpdate(token, 'insert into orders values ($1, $2, $3) on conflict do nothing', [
      id,
      tenant,
      amount,
    ]),
  );
}

/** The same key, taken exclusively. While this waits in line, later imports wait behind it. */
function rebuild({ data: { tenant } }: TenantJob) {
  return locker.withFenced(`tenant:${tenant}`, { waitMs: 60_000 }, (token) =>
    fence.fencedUpdate(
      token,
      'update totals set total = (select sum(amount) from orders where tenant = $1) where tenant = $1',
      [tenant],
    ),
  );
}

async function run(job: TenantJob, jobToken?: string): Promise<void> {
  try {
    await (job.name === 'rebuild' ? rebuild(job) : importOrder(job));
  } catch (error) {
    if (!(error instanceof LockBusyError)) throw error;
    // A busy tenant is no failure. Its job goes back to the queue, and leaves the worker to other tenants.
    await job.moveToDelayed(Date.now() + 1000, jobToken);
    throw new DelayedError();
  }
}

/** Queues an hourly rebuild for each tenant that has orders. */
function scheduleRebuilds(token: Token): Promise<void> {
  return fence.fencedTransaction(token, async ({ query }) => {
    const { rows } = await query(`
      insert into totals (tenant, due) select distinct tenant, now() + interval '1 hour' from orders
      on conflict (tenant) do update set due = excluded.due where totals.due <= now()
      returning tenant`);
    // The queue is not fenced. A job that is added twice only rebuilds twice, while one that is lost would
    // leave a total wrong, so they are added before the commit.
    await queue.addBulk(rows.map(({ tenant }) => ({ name: 'rebuild', data: { tenant } })));
  });
}

const queue = new Queue('tenants', { connection });
const worker = new Worker('tenants', run, { connection, concurrency: 10 });
worker.on('failed', (job, error) => console.error(`job ${job?.id} failed: ${error.message}`));

await locker.lead('scheduler', { signal: shutdown }, async (token) => {
  console.log('scheduling');
  while (!token.signal.aborted) {
    await scheduleRebuilds(token).catch((error) => console.error(`could not schedule: ${error.message}`));
    await sleep(1000);
  }
});

await worker.close();
await queue.close();
await close();
