import { createFence } from '@fenced-redlock/fencing-pg';
import pg from 'pg';
import { expect, onTestFinished, test } from 'vitest';
import { startPostgres, until } from '../../../test/servers/index.ts';
import { connect } from '../../../test/support/bank.ts';
import { useNodes } from '../../../test/support/lockers.ts';
import { createDumpRoles, restoreDump } from '../../fencing-pg/test/release-0.1.ts';
import { cli, on } from './rig.ts';

const nodes = useNodes(1);

async function findings(url) {
  const { code, stdout } = await cli(['doctor', '--json', '--postgres', url], on(nodes));
  const own = JSON.parse(stdout).findings.filter(({ subject }) => subject === 'postgres');
  return {
    code,
    ...Object.fromEntries(own.map(({ check, level, message }) => [check, `${level}: ${message}`])),
  };
}

test('doctor finds asynchronous replication, and a standby', async () => {
  await using postgres = await startPostgres();
  const pool = new pg.Pool({ connectionString: postgres.url });
  onTestFinished(() => pool.end());
  await pool.query("create role app login password 'secret'");
  await createFence({ pool }).install({ grantTo: 'app' });
  const app = Object.assign(new URL(postgres.url), { username: 'app', password: 'secret' }).href;
  expect(await findings(app)).toMatchObject({ code: 0, replication: 'ok: no standby follows this server' });

  await pool.query("select pg_create_physical_replication_slot('standby')");
  expect(await findings(app)).toMatchObject({
    code: 0,
    replication: expect.stringMatching(/^warning: asynchronous/),
  });

  // With no standby to confirm it, a claim now waits for ever.
  await pool.query("alter system set synchronous_standby_names = '*'");
  await pool.query('select pg_reload_conf()');
  await until(
    'the setting',
    async () => (await pool.query('show synchronous_standby_names')).rows[0].synchronous_standby_names,
  );
  const { stdout } = await cli(['doctor', '--postgres', app, '--timeout', '2s'], on(nodes));
  expect(stdout).toMatch(/error +postgres +claiming.*\n.*synchronous standby is not down/);
  expect(stdout).toMatch(/ok +postgres +replication +synchronous/);

  // A server that finds this file starts as a standby.
  const { rows } = await pool.query('show data_directory');
  await pool.query(`copy (select) to ${pg.escapeLiteral(`${rows[0].data_directory}/standby.signal`)}`);
  await postgres.restart();
  expect(await findings(app)).toMatchObject({
    code: 1,
    claiming: expect.stringMatching(/^error: a read-only standby/),
  });
});

test('doctor finds a schema that needs migrating, and then lists the protected tables', async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.stop());
  await createDumpRoles(postgres);
  const { as, admin } = await restoreDump(postgres);
  const run = (...args) => cli(['--postgres', as('app'), ...args], on(nodes));
  const problem = expect.stringContaining('needs migrating from version 1');
  expect(await findings(as('app'))).toEqual({ code: 1, fence: problem });
  expect(await run('run', 'job', '--', 'echo', 'ran')).toEqual({ code: 78, stdout: '', stderr: problem });

  // The fence's owner may not replace the triggers on another role's table.
  await admin.pool.query('alter table slots owner to postgres');
  await connect(as('keeper')).pool.query((await cli(['sql'])).stdout);
  const { code, stdout } = await run('doctor');
  expect(code).toBe(0);
  expect(stdout).toMatch(/ok +postgres +protected +public.accounts, under the key account:<id>\n/);
  expect(stdout).toMatch(/warning +postgres +protected +public.slots.*slower triggers/);
});
