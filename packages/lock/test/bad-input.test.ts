import { inspect } from 'node:util';
import { createLocker, InvalidArgumentError } from '@fenced-redlock/lock';
import { expect, test } from 'vitest';
import { failure } from '../../../test/support/failure.ts';
import {
  connectedLocker,
  lockerOn,
  onAll,
  proxiesTo,
  scriptCalls,
  useNodes,
} from '../../../test/support/lockers.ts';

const nodes = useNodes(2);

const token = { keys: ['a'], value: 1, owner: 'me' };
const acquiring = (argument, ...args) => [argument, 'acquireFenced', args];

test.each([
  ...['', 'x'.repeat(1025), 'é'.repeat(513), 'a\0b', 'a\ud800', 42, undefined].map((key) =>
    acquiring('key', key),
  ),
  acquiring('keys', []),
  acquiring('keys[1]', ['a', '']),
  acquiring(
    'keys',
    Array.from({ length: 257 }, (_, i) => `${i}`),
  ),
  ...[123.45, NaN, 0, -1, Infinity, '100', null, 2 ** 31].map((ttlMs) => acquiring('ttlMs', 'a', { ttlMs })),
  ...[NaN, -1, '100', null].map((waitMs) => acquiring('waitMs', 'a', { waitMs })),
  acquiring('maxHoldMs', 'a', { maxHoldMs: 0 }),
  acquiring('autoExtend', 'a', { autoExtend: 'false' }),
  acquiring('signal', 'a', { signal: new AbortController() }),
  acquiring('ttl', 'a', { ttl: 5000 }),
  acquiring('options', 'a', 5000),
  ['work', 'withFenced', ['a', {}]],
  ['work', 'withFenced', ['a', () => {}, { ttlMs: 5000 }]],
  ['key', 'inspect', ['']],
  ['owner', 'forceRelease', ['a', { owner: '' }]],
  ['options', 'forceRelease', ['a', 'me']],
  ['token', 'adopt', ['{']],
  ['token.keys', 'adopt', [null]],
  ['token.value', 'adopt', [{ ...token, value: '1' }]],
  ['token.value', 'adopt', [{ ...token, value: 2 ** 53 }]],
  ['token.owner', 'adopt', [{ ...token, owner: undefined }]],
])('a bad %s for %s is refused before any command (%#)', async (argument, method, args) => {
  const locker = await connectedLocker(nodes.slice(0, 1));
  const before = await scriptCalls(nodes[0]);
  const error = await failure(locker[method](...args));
  expect(error).toBeInstanceOf(InvalidArgumentError);
  expect(error).toMatchObject({
    code: 'INVALID_ARGUMENT',
    argument,
    message: expect.stringContaining(argument),
  });
  expect(await scriptCalls(nodes[0])).toBe(before);
});

test('a bad duration for extend is refused, and the lease stays', async () => {
  const held = await lockerOn(nodes).acquireFenced('a');
  expect(await failure(held.extend(NaN))).toMatchObject({ argument: 'ttlMs' });
  expect(await held.release()).toBe(true);
});

test.each([
  ['nodes', () => ({ nodes: [] })],
  ['nodes', () => ({ nodes: undefined })],
  ['nodes', (url) => ({ nodes: url.replace('//', '//:hunter2@') })],
  ['nodes[1]', (url) => ({ nodes: [url, undefined] })],
  ['nodes[1]', (url) => ({ nodes: [url, `${url}/1`] })],
  ['nodes[0]', () => ({ nodes: [''] })],
  ['nodes[0]', (url) => ({ nodes: [`${url},${url}`] })],
  ['nodes[0]', (url) => ({ nodes: [url.replace('redis://', 'postgres://me:hunter2@')] })],
  ['nodes[0]', (url) => ({ nodes: [url.replace('//', '//:hunter2%@')] })],
  ['nodes[0]', (url) => ({ nodes: [url.replace('//', '//:hunter2/@')] })],
  ['fence', () => ({ fence: {} })],
  ['fence', () => ({ fence: null })],
  ['fences', () => ({ fences: [] })],
  ['prefix', () => ({ prefix: 'a\0' })],
  ['label', () => ({ label: 'two\nlines' })],
  ['ttlMs', () => ({ ttlMs: '100' })],
  ['timeoutMs', () => ({ timeoutMs: 0 })],
])('createLocker refuses a bad %s, and shows no password (%#)', async (argument, options) => {
  const error = await failure(
    (async () => createLocker({ nodes: [nodes[0].url], ...options(nodes[0].url) }))(),
  );
  expect(error).toMatchObject({ code: 'INVALID_ARGUMENT', argument });
  expect(inspect(error)).not.toContain('hunter2');
});

test('a node may be typed as host:port, with spaces around it', async () => {
  const held = await lockerOn([` 127.0.0.1:${nodes[0].port} `]).acquireFenced('a');
  expect(await nodes[0].call('GET', 'lock:a')).toBe(held.owner);
});

test.each(['+info', '-info'])('one server under two addresses never votes twice (%s)', async (rule) => {
  await onAll(nodes, 'ACL', 'SETUSER', 'app', 'on', '>secret', '~*', '+@all', rule);
  const [alias] = await proxiesTo([nodes[0]]);
  const locker = lockerOn([nodes[0], alias].map(({ url }) => url.replace('//', '//app:secret@')));
  const error = await failure(locker.acquireFenced('a'));
  expect(error).toMatchObject({ argument: 'nodes[1]', message: expect.stringContaining('same server') });
  expect(await failure(locker.acquireFenced('a'))).toBe(error);
  expect(await nodes[0].call('EXISTS', 'lock:a')).toBe(0);
});
