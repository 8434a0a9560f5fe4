import { expect, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { LINE, lockerOn, onAll, untilOnAll, untilWaiters, useNodes } from '../../../test/support/lockers.ts';
import { cli, on, start, stateOf, usePostgres } from './rig.ts';

const nodes = useNodes(3);
const newDatabase = usePostgres();

const shell = (script, ...options) => ['run', 'job', ...options, '--', 'sh', '-c', script];
const hold = () => lockerOn(nodes, { label: 'web-3' }).acquireFenced('job', { ttlMs: 120_000 });
/** A lease that is still there after a few seconds was not released. */
const LONG = ['--ttl', '10m'];
const untilFree = () => untilOnAll(nodes, 0, 'EXISTS', 'lock:job');

test('the command gets the token and stdin, and its exit code is passed on', async () => {
  const script = 'echo "$FENCED_REDLOCK_TOKEN"; read code; echo $FENCED_REDLOCK_TOKEN_VALUE >&2; exit $code';
  const run = start(shell(script, ...LONG, '--label', 'nightly'), on(nodes));
  const token = JSON.parse((await run.printed(/.+\n/))[0]);
  expect(token).toMatchObject({ keys: ['job'], owner: expect.stringMatching(/@nightly$/) });
  expect(await lockerOn(nodes).inspect('job')).toMatchObject({ state: 'held', owner: token.owner });
  run.child.stdin.end('7\n');
  expect(await run.ended).toMatchObject({ code: 7, stderr: `${token.value}\n` });
  await untilFree();
});

test('no shell and no option parser sees the arguments', async () => {
  const words = ['$HOME', 'a b; exit 3', '*', '--help', '--', ''];
  const { stdout } = await cli(['run', 'job', '--', 'printf', '<%s>', ...words], on(nodes));
  expect(stdout).toBe(words.map((word) => `<${word}>`).join(''));
});

test('it waits its turn', async () => {
  const held = await hold();
  const run = start(shell('echo $FENCED_REDLOCK_TOKEN_VALUE', '--wait', 'forever'), on(nodes));
  await untilWaiters(lockerOn(nodes), 'job', 1);
  await held.release();
  expect(Number((await run.ended).stdout)).toBeGreaterThan(held.value);
});

test('it renews the lease past its first length', async () => {
  expect(await cli(shell('sleep 5', '--ttl', '4s'), on(nodes))).toMatchObject({ code: 0, stderr: '' });
});

test('a busy key gives 75 and names its holder, an outage gives 69, and nothing runs', async () => {
  await hold();
  expect(await cli(shell('echo ran', '--wait', '0'), on(nodes))).toEqual({
    code: 75,
    stdout: '',
    stderr: expect.stringContaining('held by "web-3"'),
  });
  await Promise.all([nodes[0].kill(), nodes[1].kill()]);
  const outage = await cli(shell('echo ran', '--wait', '0'), on(nodes));
  expect(outage).toMatchObject({ code: 69, stdout: '', stderr: expect.stringContaining('No majority') });
});

test('nodes in recovery give 69, and the message names the flag for it', async () => {
  await lockerOn(nodes, { recoveryMs: 60_000 }).acquireFenced('job', { ttlMs: 120_000 });
  await onAll(nodes, 'FLUSHALL');
  await untilOnAll(nodes, 1, 'EXISTS', 'lock:job');
  const args = ['run', 'other', '--wait', '0', '--recovery', '1m', '--', 'echo', 'ran'];
  const { code, stdout, stderr } = await cli(args, on(nodes));
  expect({ code, stdout }).toEqual({ code: 69, stdout: '' });
  expect(stderr).toContain('--recovery sets how long');
});

test('-E gives its code, quietly, for a busy key but not for an outage', async () => {
  await hold();
  const run = () => cli(shell('echo ran', '--wait', '0', '-E', '0'), on(nodes));
  expect(await run()).toEqual({ code: 0, stdout: '', stderr: '' });
  await Promise.all([nodes[0].kill(), nodes[1].kill()]);
  expect(await run()).toMatchObject({ code: 69, stdout: '' });
});

test('a lost lease stops the command and its children, and gives 76', async () => {
  const script = '(trap "echo child stopped; exit" TERM; sleep 100 & echo ready; wait) & wait';
  const run = start(shell(script, '--ttl', '5s', '--kill-after', '20s'), on(nodes));
  await run.printed(/ready/);
  await lockerOn(nodes).forceRelease('job');
  expect(await run.ended).toMatchObject({
    code: 76,
    stdout: 'ready\nchild stopped\n',
    stderr: expect.stringContaining('The lease on "job" is over'),
  });
});

test('what ignores SIGTERM is killed, here when the lease reaches --max-hold', async () => {
  const script = 'trap "" TERM; echo ready; sleep 100 & sleep 100';
  const ended = await cli(shell(script, '--max-hold', '3s', '--kill-after', '100ms'), on(nodes));
  expect(ended).toMatchObject({ code: 76, stdout: 'ready\n', stderr: expect.stringContaining('--max-hold') });
});

test('what the command leaves in the background does not outlive the lock', async () => {
  expect(await cli(shell('sleep 100 &', '--kill-after', '100ms'), on(nodes))).toMatchObject({ code: 0 });
});

test('the command does not outlive a SIGKILL of fenced-redlock', async () => {
  const run = start(shell('sleep 100 & trap "echo started" WINCH; echo ready; wait; wait'), on(nodes));
  await run.printed(/ready/);
  // A forwarded signal shows that fenced-redlock has finished starting the command.
  run.child.kill('SIGWINCH');
  await run.printed(/started/);
  run.child.kill('SIGKILL');
  expect(await run.ended).toMatchObject({ code: 'SIGKILL' });
});

test('signals are forwarded, and the key stays held while the command winds down', async () => {
  const names = ['INT', 'TERM', 'HUP', 'USR1'];
  const listen = `for (const name of ${JSON.stringify(names)}) process.on('SIG' + name, () => console.log(name));`;
  const run = start(
    ['run', 'job', '--', process.execPath, '-e', `${listen} process.stdin.resume(); console.log('ready')`],
    on(nodes),
  );
  await run.printed(/ready/);
  for (const name of names) {
    run.child.kill(`SIG${name}`);
    await run.printed(new RegExp(name));
  }
  expect(await lockerOn(nodes).tryAcquireFenced('job')).toBeNull();
  run.child.stdin.end();
  expect(await run.ended).toEqual({ code: 0, stdout: `ready\n${names.join('\n')}\n`, stderr: '' });
});

test('a command that dies of a signal gives 128 plus its number', async () => {
  expect(await cli(shell('kill -TERM $$'), on(nodes))).toMatchObject({ code: 143 });
});

test('Ctrl-Z suspends the command too, since renewals stop', async () => {
  const run = start(shell('echo $$; read line', ...LONG), on(nodes));
  const [pid] = await run.printed(/\d+/);
  run.child.kill('SIGTSTP');
  await until('both to stop', () => stateOf(pid) === 'T' && stateOf(run.child.pid) === 'T', 20_000);
  run.child.kill('SIGCONT');
  run.child.stdin.end('\n');
  expect(await run.ended).toMatchObject({ code: 0 });
});

test('Ctrl-C while waiting leaves the line, and runs nothing', async () => {
  await hold();
  const run = start(shell('echo ran', '--wait', 'forever'), on(nodes));
  await untilWaiters(lockerOn(nodes), 'job', 1);
  run.child.kill('SIGINT');
  expect(await run.ended).toEqual({ code: 130, stdout: '', stderr: '' });
  await untilOnAll(nodes, 0, 'ZCARD', LINE);
});

test.each([
  ['no-such-program', 127, 'no-such-program: command not found'],
  [import.meta.filename, 126, 'cannot be executed'],
  [`${import.meta.filename}/inside`, 126, 'cannot be executed'],
])('a command that cannot start is named, and the key is released (%#)', async (program, code, message) => {
  const ended = await cli(['run', 'job', ...LONG, '--', program], on(nodes));
  expect(ended).toMatchObject({ code, stderr: expect.stringContaining(message) });
  await untilFree();
});

test('with Postgres the token is claimed, and release fences the running command off and stops it', async () => {
  const { url, fence } = await newDatabase();
  const env = { ...on(nodes), FENCED_REDLOCK_POSTGRES: url };
  const run = start(shell('echo "$FENCED_REDLOCK_TOKEN"; read line', ...LONG), env);
  const token = JSON.parse((await run.printed(/.+\n/))[0]);
  await fence.fencedUpdate(token, 'select');

  const released = await cli(['release', 'job', '--json'], env);
  expect(JSON.parse(released.stdout)).toEqual({ key: 'job', released: true, fenced: true });
  await expect(fence.fencedUpdate(token, 'select')).rejects.toMatchObject({ code: 'STALE_TOKEN' });
  // With a lease of ten minutes, no renewal is due that could have told it.
  expect(await run.ended).toMatchObject({ code: 76 });
});

test('a Postgres that connects and then hangs is an outage', async () => {
  const { url, pool } = await newDatabase();
  await pool.query(`create or replace function fencing.fence_version() returns integer
    language sql as 'select 1 from pg_sleep(100)'`);
  const ended = await cli(shell('echo ran', '--postgres', url, '--timeout', '2s'), on(nodes));
  expect(ended).toMatchObject({ code: 69, stdout: '' });
});

test('nothing runs if the named fence cannot be used', async () => {
  const { url } = await newDatabase({ install: false });
  expect(await cli(shell('echo ran', '--postgres', url), on(nodes))).toMatchObject({ code: 78, stdout: '' });
  const refused = await cli(shell('echo ran', '--postgres', url.replace('@', '-hunter2@')), on(nodes));
  expect(refused).toMatchObject({
    code: 69,
    stdout: '',
    stderr: expect.stringContaining('authentication failed'),
  });
  expect(refused.stderr).not.toContain('hunter2');
});
