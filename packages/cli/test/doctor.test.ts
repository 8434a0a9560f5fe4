import { expect, onTestFinished, test } from 'vitest';
import { addDocumentedUser } from '../../../test/deployments/acl-rules.ts';
import { QUIRKS, startImitation, startRedis } from '../../../test/servers/index.ts';
import { COUNTERS, lockerOn, useNodes } from '../../../test/support/lockers.ts';
import { cli, on, usePostgres } from './rig.ts';

const DURABLE = ['--appendonly', 'yes', '--appendfsync', 'always'];
const nodes = useNodes(3);
const newDatabase = usePostgres();

async function serverWith(args) {
  const server = await startRedis({ args });
  onTestFinished(() => server.stop());
  return server;
}

/** The exit code, and each check that was not ok as `level: message`. */
async function doctor(servers, args = [], env = {}) {
  const { code, stdout } = await cli(['doctor', '--json', ...args], { ...on(servers), ...env });
  const problems = JSON.parse(stdout).findings.filter(({ level }) => level !== 'ok');
  for (const { advice } of problems) expect(advice).toBeTruthy();
  return {
    code,
    ...Object.fromEntries(problems.map(({ check, level, message }) => [check, `${level}: ${message}`])),
  };
}

const has = (pattern) => expect.stringMatching(pattern);

test('a sound set-up has nothing to mend', async () => {
  const servers = await Promise.all([1, 2, 3].map(() => serverWith(DURABLE)));
  const { url } = await newDatabase();
  expect(await doctor(servers, ['--postgres', url])).toEqual({ code: 0 });
});

test('it finds eviction and missing persistence, and says what to do', async () => {
  const server = await serverWith(['--maxmemory', '100mb', '--maxmemory-policy', 'volatile-lru']);
  const { code, stdout } = await cli(['doctor'], on([server]));
  expect(code).toBe(0);
  expect(stdout).toMatch(/warning .* eviction +volatile-lru can evict.*\n +-> Set maxmemory-policy/);
  expect(stdout).toMatch(/warning .* persistence +a restart forgets/);
});

test('it finds a dead node and a missing fence', async () => {
  await nodes[0].kill();
  const { url } = await newDatabase({ install: false });
  expect(await doctor(nodes, ['--postgres', url])).toMatchObject({
    code: 1,
    reachable: has(/^error/),
    votes: 'warning: 2 of 3 answer, and none may fail',
    fence: has(/^error: The fence is not installed/),
  });
});

test('it finds one server under two names', async () => {
  const alias = { url: `localhost:${nodes[0].port}?family=4` };
  expect(await doctor([nodes[0], nodes[1], alias])).toMatchObject({
    code: 1,
    votes: has(/^error.*same server/),
  });
});

test('it finds a node that is recovering, and keeps its one-node trial away from the application’s keys', async () => {
  await lockerOn(nodes).withFenced('key', () => {});
  await nodes[0].call('FLUSHALL');
  const found = await doctor(nodes, ['--recovery', '1m']);
  expect(found).toMatchObject({ code: 0, recovery: has(/^warning: it has lost its locks.* [1-6]\ds more/) });
  expect(found).not.toHaveProperty('lists');
  // There, the trial's locker could take the empty node for a new one, and so end its recovery.
  expect(await nodes[0].call('EXISTS', COUNTERS)).toBe(0);
});

test('it finds a locker with other nodes', async () => {
  await lockerOn([nodes[0]], { label: 'web-3' }).acquireFenced('key', { ttlMs: 120_000 });
  expect(await doctor(nodes)).toMatchObject({ code: 1, lists: has(/^error: web-3 locks on/) });
});

test('it passes an endpoint that wants one slot for each script, and blames ACLs only for their refusals', async () => {
  await using endpoint = await startImitation(nodes[0], QUIRKS.oneSlotPerScript);
  expect(await doctor([endpoint])).toMatchObject({ code: 0 });

  const server = await serverWith([]);
  const url = await addDocumentedUser(server, '-zadd');
  expect((await cli(['doctor'], on([{ url }]))).stdout).toMatch(/error .* locking .*\n.*ACL rules/);
  await server.call('CONFIG', 'SET', 'maxmemory', 1);
  expect((await cli(['doctor'], on([server]))).stdout).toMatch(/error .* locking .*OOM.*\n.*takes writes/);
});

test('it finds a replica', async () => {
  const replica = await serverWith([]);
  // The master need not be reachable for the role to show.
  await replica.call('REPLICAOF', new URL(nodes[0].url).hostname, nodes[0].port);
  expect(await doctor([replica])).toMatchObject({
    code: 1,
    role: has(/^error: a replica/),
    locking: has(/READONLY/),
  });
});

test('it finds a clock that is off', async () => {
  const shift = 'const { now } = Date; Date.now = () => now() - 60000';
  const NODE_OPTIONS = `--import=data:text/javascript,${encodeURIComponent(shift)}`;
  expect(await doctor([nodes[0]], [], { NODE_OPTIONS })).toMatchObject({
    clock: has(/^warning: \d{5} ms ahead/),
  });
});

test('it copes with blocked CONFIG and INFO, and finds missing rights', async () => {
  const server = await serverWith(DURABLE);
  const as = async (...rules) => doctor([{ url: await addDocumentedUser(server, ...rules) }]);
  expect(await as()).toEqual({
    code: 0,
    settings: has(/^warning.*unknown/),
    restarts: has(/^warning.*cannot be detected/),
    votes: has(/^warning/),
    fence: has(/^warning/),
  });
  expect(await as('+info', 'resetchannels')).toMatchObject({
    code: 0,
    persistence: has(/^warning.*CONFIG is blocked/),
    channels: has(/^warning: waiters must poll/),
  });
  expect(await as('+info', '+config|get')).toEqual({
    code: 0,
    votes: has(/^warning/),
    fence: has(/^warning/),
  });
});
