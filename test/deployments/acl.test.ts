import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { startRedis } from '../servers/index.ts';
import { addDocumentedUser, DOCUMENTED_USER } from './acl-rules.ts';
import { lockerOver, untilWaiting } from './rig.ts';
import { deploymentSuite } from './suite.ts';

let server;
let url;
beforeAll(async () => {
  server = await startRedis();
  url = await addDocumentedUser(server);
  await server.call('ACL', 'SETUSER', 'default', 'off');
});
afterAll(() => server.stop());

// The script survives some refusals, such as that of PUBLISH, so the server's log is the judge.
afterEach(async () => {
  const refused = (await server.call('ACL', 'LOG', 128)).map((entry) => entry[entry.indexOf('object') + 1]);
  await server.call('ACL', 'LOG', 'RESET');
  expect(refused.filter((name) => !/^(info|client|ping)/i.test(name))).toEqual([]);
});

deploymentSuite(() => ({ masters: [server], places: [{ url }] }));

test('the documented rules allow what the scripts call, and nothing more', () => {
  const lua = new URL('../../packages/lock/src/store/lua/', import.meta.url);
  const called = readdirSync(lua, { recursive: true })
    .filter((name) => name.endsWith('.lua'))
    .flatMap((name) => [...readFileSync(new URL(name, lua), 'utf8').matchAll(/\bp?call\('(\w+)'/g)])
    .map(([, command]) => command.toLowerCase())
    .filter((command) => command !== 'info');
  const allowed = DOCUMENTED_USER.filter((rule) => rule.startsWith('+')).map((rule) => rule.slice(1));
  expect(new Set(allowed)).toEqual(new Set([...called, 'eval', 'evalsha', 'subscribe']));
});

test('a URL with the documented user can wait for a lock', async () => {
  const [a, b] = [lockerOver([url]), lockerOver([url])];
  const held = await a.acquireFenced('by-url');
  const waiting = b.acquireFenced('by-url');
  await untilWaiting(a, 'by-url');
  await held.release();
  expect((await waiting).value).toBeGreaterThan(held.value);
});
