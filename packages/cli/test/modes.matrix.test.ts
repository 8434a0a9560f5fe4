import { expect, test } from 'vitest';
import { lockerOn, useNodes } from '../../../test/support/lockers.ts';
import { cli, on, start, usePostgres } from './rig.ts';

const nodes = useNodes(3);
const newDatabase = usePostgres();

/** A `run` whose command has started, with its token. */
async function holder(...options) {
  const script = 'echo "$FENCED_REDLOCK_TOKEN"; read line';
  const run = start(['run', 'job', '--ttl', '10m', ...options, '--', 'sh', '-c', script], on(nodes));
  return { ...run, token: JSON.parse((await run.printed(/.+\n/))[0]) };
}

const tryRun = async (...options) =>
  (await cli(['run', 'job', '--wait', '0', ...options, '--', 'true'], on(nodes))).code;

test('--min-hold keeps the key taken after the command has ended, and run does not wait for that', async () => {
  expect(await tryRun('--min-hold', '10m')).toBe(0);
  expect(await tryRun()).toBe(75);
});

test('sharers run together, keep an exclusive run out, and are all shown, fenced off and stopped', async () => {
  const { url, fence } = await newDatabase();
  const sharers = await Promise.all([1, 2].map(() => holder('--shared', '--postgres', url)));
  expect(await tryRun()).toBe(75);
  const { stdout } = await cli(['status'], on(nodes));
  for (const { token } of sharers) {
    expect(stdout).toMatch(new RegExp(`job +shared .* ${token.value} +${token.owner} `));
    await fence.fencedUpdate(token, 'select');
  }

  expect(await cli(['release', 'job', '--postgres', url], on(nodes))).toMatchObject({ code: 0 });
  for (const { token, ended } of sharers) {
    expect(await ended).toMatchObject({ code: 76 });
    await expect(fence.fencedUpdate(token, 'select')).rejects.toMatchObject({ code: 'STALE_TOKEN' });
  }
});

test('--limit lets that many permits out, and status shows who has which', async () => {
  const heavy = await holder('--limit', '3', '--weight', '2');
  const light = await holder('--limit', '3');
  expect(await tryRun('--limit', '3')).toBe(75);
  const { stdout } = await cli(['status', 'job'], on(nodes));
  for (const { token } of [heavy, light]) {
    expect(stdout).toMatch(new RegExp(`job +permit:${token.permits.join(',')} .* ${token.owner} `));
  }
  light.child.stdin.end('\n');
  await light.ended;
  expect(await tryRun('--limit', '3')).toBe(0);
});

test('watch prints each change of holder, as text or JSON, until it is interrupted or its reader goes', async () => {
  const [text, json] = [[], ['--json']].map((flags) => start(['watch', 'job', ...flags], on(nodes)));
  await Promise.all([text.printed(/free/), json.printed(/free/)]);
  const token = await lockerOn(nodes).acquireFenced('job', { ttlMs: 120_000 });
  await text.printed(new RegExp(`Z +held +${token.value} +${token.owner}\\n`));
  const [, line] = await json.printed(/\n(.+)\n/);
  expect(JSON.parse(line)).toMatchObject({ key: 'job', state: 'held', token: token.value });

  json.child.stdout.destroy();
  await token.release();
  await text.printed(/held.*\n.*free\n/);
  expect(await json.ended).toMatchObject({ code: 0, stderr: '' });
  text.child.kill('SIGINT');
  expect(await text.ended).toMatchObject({ code: 'SIGINT', stderr: '' });
});

test('release calls a sharer fenced off only if it was the last, as until then its token can write', async () => {
  const { url, fence } = await newDatabase();
  const locker = lockerOn(nodes, { fence, ttlMs: 600_000 });
  const [first, last] = await Promise.all([1, 2].map(() => locker.acquireFenced('job', { mode: 'shared' })));
  async function release({ owner }) {
    const { stdout, stderr } = await cli(
      ['release', 'job', '--owner', owner, '--postgres', url, '--json'],
      on(nodes),
    );
    return { ...JSON.parse(stdout), stderr };
  }

  expect(await release(first)).toEqual({
    key: 'job',
    released: true,
    fenced: false,
    stderr: expect.stringContaining('without --owner'),
  });
  await fence.fencedUpdate(first, 'select');

  expect(await release(last)).toEqual({ key: 'job', released: true, fenced: true, stderr: '' });
  await expect(fence.fencedUpdate(last, 'select')).rejects.toMatchObject({ code: 'STALE_TOKEN' });
});
