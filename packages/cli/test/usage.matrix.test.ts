import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useNodes } from '../../../test/support/lockers.ts';
import { cli, on } from './rig.ts';

const nodes = useNodes(3);
const host = (index) => new URL(nodes[index].url).host;
const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

test('--help and the manual name the same options', async () => {
  const flagsIn = (text) => new Set(text.match(/(?<![\w-])--[a-z][a-z-]+/g));
  const { code, stdout } = await cli(['--help']);
  expect(code).toBe(0);
  expect(flagsIn(stdout)).toEqual(flagsIn(read('../../../docs/cli.md')));
  const own = await cli(['prune', '-h']);
  expect(own.stdout).toContain('--older-than');
  expect(own.stdout).not.toContain('--ttl');
  expect((await cli(['help', 'prune'])).stdout).toBe(own.stdout);
});

test('--version is the version of the package', async () => {
  expect((await cli(['--version'])).stdout.trim()).toBe(JSON.parse(read('../package.json')).version);
});

test('nodes may be listed with commas, spaces, repeats of the flag and no scheme', async () => {
  const args = ['--nodes', ` ${host(0)}, ${nodes[1].url}/0,\n`, `--nodes=${host(2)},`];
  // The flag wins over the environment.
  const { stdout } = await cli(['status', 'key', '--json', ...args], on([nodes[0]]));
  expect(JSON.parse(stdout).nodes).toMatchObject(
    [0, 1, 2].map((index) => ({ node: host(index), state: 'free' })),
  );
});

test('a key such as order:99999 may follow the nodes', async () => {
  const { stdout } = await cli(['status', '--json', '--nodes', host(0), 'order:99999'], on([]));
  expect(JSON.parse(stdout)).toMatchObject({ key: 'order:99999', state: 'free' });
});

// HOST stands for a running node.
test.each([
  ['', 'Expected one of run, status'],
  ['redis://:hunter2@HOST', 'Expected one of run, status'],
  ['status', 'FENCED_REDLOCK_NODES'],
  ['prune --older-than 1d', 'FENCED_REDLOCK_POSTGRES'],
  ['prune', '--older-than'],
  ['run key --nodes HOST', 'run KEY -- COMMAND'],
  ['run key echo hello --nodes HOST', 'run KEY -- COMMAND'],
  ['run key --nodes HOST HOST -- true', 'Quote'],
  ['run key --nodes HOST --ttl 30 -- true', 'with a unit'],
  ['run key --nodes HOST --ttl 1ms -- true', '--ttl must be'],
  ['run --nodes HOST HOST -- true', 'Quote'],
  ['status --nodes redis-a:6379, redis-b:6380', 'Quote'],
  ['run key --nodes HOST --postgres postgres://app:hunter2#x@HOST -- true', 'percent-encoded'],
  ['run key --nodes HOST --postgres= -- true', 'is empty'],
  ['run key --nodes HOST --postgres hunter2 -- true', 'must be a URL'],
  ['status --nodes HOST redis://:hunter2@HOST', 'Quote'],
  ['status --node=redis://:hunter2@HOST', 'Unknown option --node. Did you mean --nodes?'],
  ['status --nodes redis://HOST,hunter2@HOST', 'percent-encoded'],
  ['status --nodes redis://HOST#hunter2@HOST', 'percent-encoded'],
  ['status --nodes redis+cluster://:hunter2%@HOST', 'percent-encoded'],
  ['status --nodes redis+cluster://:hunter2%ff@HOST', 'percent-encoded'],
  ['status --nodes redis+cluster://:hunter2@HOST,HOST', 'seed=host:port'],
  ['status --nodes redis+cluster://HOST?seed=host:abc', 'not host:port'],
  ['status --nodes redis+cluster://HOST/2', 'only database 0'],
  ['status --nodes redis+sentinel://HOST,HOST/locks', 'seed=host:port'],
  ['status --nodes redis+sentinel://HOST', "master's name"],
  ['status --nodes redis+sentinel://HOST/locks/1?db=2', 'any database'],
  ['status --nodes redis+sentinel://HOST/locks?password=hunter2', 'no parameter but seed, db'],
  ['status key --nodes HOST,HOST', 'node 2 is the same server or Cluster as node 1'],
  ['status --nodes HOST --prefix=', 'Name a KEY'],
  ['run key --nodes HOST --ttl 30d -- true', 'must be at most 24d 20h'],
  ['run key --nodes HOST --ttl 5s --ttl 1m -- true', '--ttl is given more than once'],
  ['run key --nodes HOST --schema fencing -- true', '--schema needs --postgres'],
  ['run key --nodes HOST -E 256 -- true', 'from 0 to 255'],
  ['run key\r --nodes HOST -- true', 'KEY ends with a carriage return'],
  ['release key --nodes HOST --owner a --owner b', '--owner is given more than once'],
  ['run key --nodes HOST --limit 0 -- true', '--limit must be a whole number of permits from 1'],
  ['run key --nodes HOST --min-hold 1m --max-hold 5s -- true', 'longer than --max-hold'],
  ['watch job:* --nodes HOST', 'no pattern'],
  ['prune --older-than 1M', 'minutes or months'],
  ['release key --nodes HOST --wait 1s', 'does not take --wait'],
])('"%s" is refused with 64', async (line, message) => {
  const { code, stdout, stderr } = await cli(line.replaceAll('HOST', host(0)).split(' ').filter(Boolean));
  expect({ code, stdout, stderr }).toEqual({
    code: 64,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
  expect(stderr).not.toContain('hunter2');
});

test('with --json, an error is JSON too', async () => {
  const { stderr } = await cli(['release', '--json']);
  expect(JSON.parse(stderr)).toEqual({ error: { code: 'INVALID_ARGUMENT', message: 'release needs a KEY' } });
  expect(JSON.parse((await cli(['run', '--json', '--bad'])).stderr).error.code).toBe('INVALID_ARGUMENT');
});

test('status does not list another database when its own is refused', async () => {
  const { code, stderr } = await cli(['status'], on([{ url: `redis://${host(0)}/99` }]));
  expect([code, stderr]).toEqual([69, expect.stringContaining('DB index')]);
});

test.each(['status', 'status key --json', 'doctor', 'run key --wait 0 -- true'])(
  '"%s" names a wrong password without showing it',
  async (line) => {
    const { code, stdout, stderr } = await cli(
      line.split(' '),
      on([{ url: `redis://harness:hunter2@${host(0)}` }]),
    );
    expect(code).toBe(line === 'doctor' ? 1 : 69);
    expect(stdout + stderr).toContain('WRONGPASS');
    expect(stdout + stderr).not.toContain('hunter2');
  },
);
