import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { inspect } from 'node:util';
import { createLocker } from '@fenced-redlock/lock';
import { createClientPool, RESP_TYPES } from 'redis';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { startProxy, until } from '../servers/index.ts';
import { failure } from '../support/failure.ts';
import { OWN_KEYS, useNodes } from '../support/lockers.ts';
import { EACH_LIBRARY, hasKeyPrefix } from './clients.ts';
import { lockerOver, newClient, openClients, placesOf } from './rig.ts';

const servers = useNodes(3);

async function expectHandOver(nodes) {
  const [a, b] = [lockerOver(nodes), lockerOver(nodes)];
  const held = await a.acquireFenced('key');
  const waiting = b.acquireFenced('key');
  await until('a subscriber', async () => (await servers[0].call('PUBSUB', 'CHANNELS')).length > 0);
  expect(await held.release()).toBe(true);
  const next = await waiting;
  expect(next.value).toBeGreaterThan(held.value);
  expect(await a.inspect('key')).toMatchObject({ state: 'held', owner: next.owner });
}

describe.each(['ioredis 5', 'ioredis 6'])('%s', (library) => {
  test.each([
    { lazyConnect: true },
    { enableAutoPipelining: true },
    { stringNumbers: true },
    { enableOfflineQueue: false },
    { lazyConnect: true, enableOfflineQueue: false },
    { maxRetriesPerRequest: null, autoResubscribe: false, db: 3 },
  ])('works with %o', async (options) => {
    await expectHandOver(await openClients(library, placesOf(servers), options));
  });

  // Vitest fails the run on an unhandled rejection.
  test('closing while the subscriber resubscribes leaves no rejection unhandled', async () => {
    await using proxy = await startProxy(servers[0].url);
    const options = { enableReadyCheck: false, disableClientInfo: true, protocol: 2, disconnectTimeout: 1 };
    const [client] = await openClients(library, placesOf([proxy]), options);
    const duplicate = vi.spyOn(client, 'duplicate');
    const locker = lockerOver([client], { timeoutMs: 1000, ttlMs: 2000 });
    await lockerOver(await openClients(library, placesOf([servers[0]]))).acquireFenced('key');
    const waiting = failure(locker.acquireFenced('key'));
    await until('a subscriber', async () => (await servers[0].call('PUBSUB', 'CHANNELS')).length > 0);
    const subscriber = duplicate.mock.results[0].value;
    await until('its confirmation', () => subscriber.mode === 'subscriber');
    proxy.stall();
    proxy.cut();
    await new Promise((resolve) => subscriber.once('ready', resolve));
    await until('its SUBSCRIBE', () => subscriber.commandQueue.length > 0);
    await locker.close();
    await until('its end', () => subscriber.status === 'end');
    expect(await waiting).toMatchObject({ code: 'LOCKER_CLOSED' });
  });
});

describe('node-redis', () => {
  test.each([
    ['RESP2', { RESP: 2 }],
    ['no offline queue', { disableOfflineQueue: true }],
    ['replies as buffers', { commandOptions: { typeMapping: { [RESP_TYPES.BLOB_STRING]: Buffer } } }],
  ])('works with %s', async (_, options) => {
    await expectHandOver(await openClients('node-redis', placesOf(servers), options));
  });

  test('a client that is not connected says so, and works once it is', async () => {
    const client = newClient('node-redis', servers[0]);
    const locker = lockerOver([client]);
    await expect(locker.tryAcquireFenced('key')).rejects.toThrow(/client is closed/);
    const waiting = locker.acquireFenced('key');
    await client.connect();
    expect(await (await waiting).release()).toBe(true);
  });

  test('a pool, which keeps no order, is refused', () => {
    const pool = createClientPool({ url: servers[0].url });
    expect(() => createLocker({ nodes: [pool] })).toThrow(/nodes\[0\] must be/);
  });
});

describe.each(EACH_LIBRARY)('%s', (library) => {
  test.runIf(hasKeyPrefix(library))(
    'clients with different keyPrefixes do not contend, and every key is prefixed once',
    async () => {
      for (const keyPrefix of ['dev:', 'prod:']) {
        const locker = lockerOver(await openClients(library, [servers[0]], { keyPrefix }));
        expect(await locker.tryAcquireFenced('key')).not.toBeNull();
      }
      expect((await servers[0].call('KEYS', '*')).sort()).toEqual(
        ['dev:', 'prod:'].flatMap((keyPrefix) => [...OWN_KEYS, 'lock:key'].map((key) => keyPrefix + key)),
      );
    },
  );

  test('two clients of one server are no two votes', async () => {
    const nodes = await openClients(library, [servers[0], servers[0]]);
    await expect(lockerOver(nodes).acquireFenced('key')).rejects.toThrow(/same server/);
  });

  test('a node that restarts votes again', async () => {
    const locker = lockerOver(await openClients(library, [servers[0]]), { timeoutMs: 2000, recoveryMs: 100 });
    await locker.acquireFenced('earlier');
    await servers[0].kill();
    expect(await failure(locker.tryAcquireFenced('other'))).toMatchObject({
      code: 'NO_QUORUM',
      failures: [{ node: new URL(servers[0].url).host }],
    });
    await servers[0].restart();
    expect(await (await locker.acquireFenced('key')).release()).toBe(true);
  });
});

const printed = (value) =>
  [value.stack, JSON.stringify(value), inspect(value, { depth: Infinity, showHidden: true })].join();

test.each([...EACH_LIBRARY, 'a URL'])('a wrong password given through %s is never shown', async (library) => {
  const url = Object.assign(new URL(servers[0].url), { username: 'harness', password: 'hunter2' }).href;
  const node = library === 'a URL' ? url : newClient(library, { url });
  if (library.startsWith('node-redis')) node.connect().catch(() => {});
  const published = [];
  const onFailure = (message) => published.push(message);
  subscribe('fenced-redlock:node-failure', onFailure);
  onTestFinished(() => void unsubscribe('fenced-redlock:node-failure', onFailure));

  const locker = lockerOver([node]);
  const error = await until(
    'WRONGPASS',
    async () => {
      const error = await failure(locker.tryAcquireFenced('key'));
      return error.message.includes('WRONGPASS') && error;
    },
    20_000,
  );
  expect(published).not.toEqual([]);
  expect([error, published, await locker.inspect('key'), locker].map(printed).join()).not.toContain(
    'hunter2',
  );
});

test.each(['/', '#', '?', '%', ' /'])('a URL whose password has a bare %j is refused unseen', (character) => {
  const nodes = [`redis://127.0.0.1:${servers[0].port}${character}hunter2@${new URL(servers[0].url).host}`];
  let error;
  try {
    lockerOver(nodes);
  } catch (thrown) {
    error = thrown;
  }
  expect(error).toMatchObject({ code: 'INVALID_ARGUMENT' });
  expect(printed(error)).not.toContain('hunter2');
});

test.each([
  'redis://127.0.0.1;password=hunter2',
  'redis+cluster://127.0.0.1?seed=127.0.0.1;password=hunter2',
  'redis+sentinel://127.0.0.1/locks;password=hunter2',
])('%s, whose password would become part of an address, is refused unseen', (url) => {
  const refusal = { code: 'INVALID_ARGUMENT', message: expect.not.stringContaining('hunter2') };
  expect(() => lockerOver([url])).toThrow(expect.objectContaining(refusal));
});

test('a URL carries a password of any characters', async () => {
  const password = 'p@ss/w:rd#1 %41,é';
  await servers[0].call('ACL', 'SETUSER', 'app', 'on', `>${password}`, '~*', '&*', '+@all');
  const locker = lockerOver([`redis://app:${encodeURIComponent(password)}@${new URL(servers[0].url).host}`]);
  expect(await locker.tryAcquireFenced('key')).not.toBeNull();
  expect(await servers[0].call('CLIENT', 'LIST')).toContain('user=app');
});
