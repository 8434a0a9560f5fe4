import { expect, test } from 'vitest';
import { lockerOn, useNodes } from '../../../test/support/lockers.ts';
import { cli, on, usePostgres } from './rig.ts';

const nodes = useNodes(3);
const newDatabase = usePostgres();

const RUN = ['run', 'job', '--wait', '0', '--', 'echo', 'ran'];
const refusal = (message) => ({ code: 64, stdout: '', stderr: expect.stringContaining(message) });

test.each([
  ['app:\r', 'a carriage return'],
  ['app: ', 'a space'],
  ['"app:"', 'quotes'],
  ['app: # as in production', 'a comment'],
  ['$APP:', 'a variable that was not expanded'],
  ['app:\u200b', 'an invisible character'],
])('the prefix %j never runs a job beside the application', async (prefix, cause) => {
  await lockerOn(nodes, { prefix: 'app:' }).acquireFenced('job');
  const env = { ...on(nodes), FENCED_REDLOCK_PREFIX: prefix };
  expect(await cli(RUN, env)).toEqual(refusal(`FENCED_REDLOCK_PREFIX contains ${cause}`));
});

test('--prefix is taken as typed, except for a line ending', async () => {
  await lockerOn(nodes, { prefix: '"my app" ' }).acquireFenced('job', { ttlMs: 120_000 });
  expect(await cli(['--prefix', '"my app" ', ...RUN], on(nodes))).toMatchObject({ code: 75 });
  expect(await cli(['doctor', '--prefix', 'app:\r'], on(nodes))).toEqual(refusal('a carriage return'));
});

test.each([
  ['CRLF', (value) => `${value}\r`],
  ['quotes and a space', (value) => `"${value}" `],
])('every other setting is read cleanly from a file with %s', async (_, save) => {
  const { url, fence } = await newDatabase();
  const settings = {
    ...on(nodes),
    FENCED_REDLOCK_POSTGRES: url,
    FENCED_REDLOCK_SCHEMA: 'fencing',
    FENCED_REDLOCK_LABEL: 'nightly report',
    FENCED_REDLOCK_TTL: '1 min',
  };
  const env = Object.fromEntries(Object.entries(settings).map(([name, value]) => [name, save(value)]));
  const { stdout, stderr } = await cli(['run', 'job', '--', 'printenv', 'FENCED_REDLOCK_TOKEN'], env);
  expect(stderr).toBe('');
  expect(JSON.parse(stdout).owner).toMatch(/@nightly report$/);
  await fence.fencedUpdate(JSON.parse(stdout), 'select');
});

test('a second URL never becomes part of a database name, which Postgres would quote', async () => {
  const { url } = await newDatabase();
  const list = `${url}|postgres://b:hunter2@${new URL(url).host}/db`;
  const ended = await cli(RUN, { ...on(nodes), FENCED_REDLOCK_POSTGRES: list });
  expect(ended.stderr).not.toContain('hunter2');
  expect(ended).toEqual(refusal('commas'));
});

test.each([
  ['FENCED_REDLOCK_POSTGRES_URL', 'Did you mean FENCED_REDLOCK_POSTGRES?'],
  ['FENCED_REDLOCK_PERFIX', 'Did you mean FENCED_REDLOCK_PREFIX?'],
  ['FENCE_REDLOCK_POSTGRES', 'Did you mean FENCED_REDLOCK_POSTGRES?'],
  ['fenced_redlock_postgres', 'Did you mean FENCED_REDLOCK_POSTGRES?'],
  ['FENCED_REDLOCK_DATABASE_URL', 'comes one of NODES, PREFIX'],
])('the unknown variable %s is refused', async (name, advice) => {
  const ended = await cli(RUN, { ...on(nodes), [name]: 'hunter2' });
  expect(ended).toEqual(refusal(advice));
  expect(ended.stderr).not.toContain('hunter2');
});

test('the variables that Kubernetes sets for a Service are not mistaken for settings', async () => {
  const links = ['SERVICE_HOST', 'SERVICE_PORT', 'PORT', 'PORT_5432_TCP_ADDR'];
  const env = Object.fromEntries(links.map((link) => [`FENCED_REDLOCK_POSTGRES_${link}`, '1']));
  expect(await cli(RUN, { ...on(nodes), ...env })).toMatchObject({ code: 0, stdout: 'ran\n' });
});

test.each([
  ['--help', []],
  ['sql', ['pg']],
  ['status key', ['ioredis']],
  ['run key -- true', ['ioredis']],
])('"%s" loads only the clients that it needs', async (line, clients) => {
  const report = `import { createRequire } from 'node:module';
    process.on('exit', () => console.error(Object.keys(createRequire('/').cache).join()))`;
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(report).replaceAll("'", '%27')}`;
  const { code, stderr } = await cli(line.split(' '), { ...on(nodes), NODE_OPTIONS });
  expect(code).toBe(0);
  expect(['ioredis', 'pg'].filter((name) => stderr.includes(`/node_modules/${name}/`))).toEqual(clients);
});
