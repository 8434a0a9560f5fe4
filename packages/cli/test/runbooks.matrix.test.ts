import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { createFence } from '@fenced-redlock/fencing-pg';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { startPostgres } from '../../../test/servers/index.ts';
import { postgresProgram } from '../../../test/servers/programs.ts';
import { found, lockerOn, onAll, untilWaiters, useNodes } from '../../../test/support/lockers.ts';
import { cli, MAIN, on } from './rig.ts';

const nodes = useNodes(3);

/** The shell commands under one heading of the page. */
function stepsOf(heading) {
  const page = readFileSync(new URL('../../../docs/runbooks.md', import.meta.url), 'utf8');
  const section = page.split(/^## /m).find((text) => text.startsWith(heading));
  return [...section.matchAll(/```sh\n(.*?)```/gs)].map(([, script]) => script.replace(/^ {3}/gm, ''));
}

async function runStep(script, variables = {}) {
  const cwd = mkdtempSync(join(tmpdir(), 'runbook-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const { path, env } = await postgresProgram(process.env.TEST_POSTGRES_VERSION);
  const PATH = `${dirname(path)}:${process.env.PATH}`;
  const alias = `alias fenced-redlock='"${process.execPath}" "${MAIN}"'\n`;
  const options = { cwd, env: { PATH, LD_LIBRARY_PATH: env.LD_LIBRARY_PATH, ...on(nodes), ...variables } };
  return (await promisify(execFile)('sh', ['-ec', alias + script], options)).stdout;
}

/** From the same installation as `psql` and `pg_dump`, which refuses a newer server. */
async function newServer() {
  const postgres = await startPostgres();
  const pool = new pg.Pool({ connectionString: postgres.url });
  onTestFinished(() => pool.end().then(() => postgres.stop()));
  return { url: postgres.url, pool, fence: createFence({ pool }) };
}

test('a stuck lock: the holder is fenced off, and the next in line gets the key', async () => {
  const { url, fence } = await newServer();
  await fence.install();
  const stuck = await lockerOn(nodes, { fence }).acquireFenced('account:42', { autoExtend: true });
  // With no fence of its own, so that only `release` can have shut the old token out.
  const next = lockerOn(nodes).acquireFenced('account:42', { waitMs: 50_000 });
  await untilWaiters(lockerOn(nodes), 'account:42', 1);

  const [look, release] = stepsOf('A stuck lock');
  const [OWNER] = /\S+@\S+/.exec(await runStep(look));
  await runStep(release, { OWNER, DATABASE_URL: url });
  await expect(fence.fencedUpdate(stuck, 'select')).rejects.toMatchObject({ code: 'STALE_TOKEN' });
  expect((await next).value).toBeGreaterThan(stuck.value);
});

test('moving the fence: tokens keep their standing, and the old database takes no more', async () => {
  const [from, to] = await Promise.all([newServer(), newServer()]);
  await from.fence.install();
  await from.pool.query('create table accounts (id int, balance int); insert into accounts values (42, 0)');
  await from.fence.protect({ table: 'accounts', key: ['account:', { column: 'id' }] });
  const locker = lockerOn(nodes, { fence: from.fence });
  const stale = await locker.acquireFenced('account:42');
  await stale.release();
  const current = await locker.acquireFenced('account:42', { ttlMs: 120_000 });
  const deposit = 'update accounts set balance = balance + 1 where id = 42 returning balance';
  await from.fence.fencedUpdate(current, deposit);

  const steps = stepsOf('Moving the fence');
  expect(steps).toHaveLength(3);
  for (const step of steps) await runStep(step, { OLD: from.url, NEW: to.url });

  await expect(from.fence.fencedUpdate(current, deposit)).rejects.toThrow(/read-only/);
  await expect(locker.acquireFenced('another', { waitMs: 0 })).rejects.toThrow(/read-only/);
  await expect(to.fence.fencedUpdate(stale, deposit)).rejects.toMatchObject({ code: 'STALE_TOKEN' });
  await expect(to.pool.query(deposit)).rejects.toMatchObject({ code: 'ZF004' });
  expect((await to.fence.fencedUpdate(current, deposit)).rows).toEqual([{ balance: 2 }]);
});

test("the manual's cron line runs a short job on one host, even if the nodes have restarted since the last", async () => {
  const manual = readFileSync(new URL('../../../docs/cli.md', import.meta.url), 'utf8');
  const [, words] = /^0 3 \* \* \* fenced-redlock (run .*) -- /m.exec(manual);
  await found(nodes);
  await onAll(nodes.slice(1), 'FLUSHALL');

  const hosts = await Promise.all(
    [1, 2].map(() => cli([...words.split(' '), '--', 'echo', 'ran'], on(nodes))),
  );
  expect(hosts.map(({ code, stdout }) => [code, stdout]).sort()).toEqual([
    [0, ''],
    [0, 'ran\n'],
  ]);
});
