import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { until } from '../servers/index.ts';
import { untilWaiters } from '../support/lockers.ts';
import { useServers } from '../support/processes.ts';

const { servers, newBank } = useServers(3);
const root = join(import.meta.dirname, '../..');
const page = readFileSync(join(root, 'docs/recipes.md'), 'utf8');
const codeUnder = (heading) => /^```ts\n(.*?)^```/ms.exec(page.slice(page.indexOf(`# ${heading}\n`)))[1];

/** Loads the page's set-up and one recipe twice, as two hosts would, on a database with these tables. */
async function onTwoHosts(heading, tables) {
  const bank = await newBank();
  await bank.rows(tables);
  vi.stubEnv('DATABASE_URL', bank.url);
  vi.stubEnv('REDIS_URLS', servers.nodes.map(({ url }) => url).join());
  // There, the imports resolve as they do in an application.
  mkdirSync(join(root, 'examples/out'), { recursive: true });
  const folder = mkdtempSync(join(root, 'examples/out/recipes-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const hosts = ['a.ts', 'b.ts'].map(async (name) => {
    // Nothing is changed but the cron job's wait, which the test would have to sit out.
    const recipe = codeUnder(heading).replace('waitMs: 15_000', 'waitMs: 2000');
    writeFileSync(join(folder, name), codeUnder('Recipes') + recipe);
    const host = await import(join(folder, name));
    onTestFinished(() => host.locker.close().then(host.fence.close));
    return host;
  });
  return { ...bank, hosts: await Promise.all(hosts) };
}

test('the cron job runs once, although the first host has finished and gone when the second starts', async () => {
  const { hosts, rows } = await onTwoHosts(
    'A cron job',
    'create table snapshots (at timestamptz, total int)',
  );
  expect(await hosts[0].takeSnapshot()).toBe('done');
  await hosts[0].locker.close();
  expect(await hosts[1].takeSnapshot()).toBe('skipped');
  expect(await rows('select total from snapshots')).toEqual([{ total: 100 }]);
});

test('the leader outlasts a failed sweep, hands over at shutdown, and is followed', async () => {
  const { hosts, rows } = await onTwoHosts('A leader', 'select');
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => logged.mockRestore());
  const shutdowns = hosts.map(() => new AbortController());
  const seen = [];
  const following = hosts[1].followSweeper((url) => seen.push(url), shutdowns[1].signal);
  async function expectSweepBy(url) {
    await rows("insert into sessions values ('-infinity')");
    await until(
      `a sweep by ${url}`,
      async () => seen.at(-1) === url && (await rows('table sessions')).length === 0,
    );
  }

  const first = hosts[0].sweepSessions('http://a', shutdowns[0].signal);
  await until('a sweep to fail for want of its table', () => logged.mock.calls.length > 0);
  const second = hosts[1].sweepSessions('http://b', shutdowns[1].signal);
  await rows('create table sessions (expires_at timestamptz)');
  await expectSweepBy('http://a');
  shutdowns[0].abort();
  await first;
  await expectSweepBy('http://b');
  shutdowns[1].abort();
  await Promise.all([second, following]);
});

test("a tenant's fourth import waits, another tenant's does not, and the rebuild takes its turn alone", async () => {
  const { hosts, rows } = await onTwoHosts(
    'A limit per tenant',
    'create table orders (tenant int, amount int); create table tenants (id, total) as values (7, 0)',
  );
  const downloads = [];
  const start = (host) => host.importOrders(7, () => new Promise((finish) => downloads.push(finish)));
  const jobs = [hosts[0], hosts[1], hosts[0]].map(start);
  await until('three downloads', () => downloads.length === 3);
  jobs.push(start(hosts[1]));
  await untilWaiters(hosts[0].locker, 'tenant:7', 1);
  await hosts[0].importOrders(8, async () => [1000]);
  expect(downloads).toHaveLength(3);

  const rebuilding = hosts[0].rebuildTotal(7);
  await untilWaiters(hosts[0].locker, 'tenant:7', 2);
  jobs.push(start(hosts[0]));
  await untilWaiters(hosts[0].locker, 'tenant:7', 3);
  for (let i = 0; i < 5; i++) (await until('the next download', () => downloads[i]))([1, 2]);
  await Promise.all([...jobs, rebuilding]);
  // It counted the four imports that came before it, and not the one that came after.
  expect(await rows('select total from tenants')).toEqual([{ total: 12 }]);
  expect(await rows('select sum(amount)::int from orders where tenant = 7')).toEqual([{ sum: 15 }]);
});
