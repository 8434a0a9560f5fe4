// The connections that a locker opens beside a client that it was given.
import { describe, expect, vi } from 'vitest';
import { startSentinel, until } from '../servers/index.ts';
import { failure } from '../support/failure.ts';
import { disconnect, LONG } from '../support/rivals.ts';
import { test } from '../support/stage.ts';
import { EACH_LIBRARY, LIBRARIES } from './clients.ts';
import { clientOn } from './rig.ts';

/** Gives a function that counts the copies of the client that are open or connecting. */
function countCopies(client) {
  const duplicate = vi.spyOn(client, 'duplicate');
  const isOpen = (copy) => copy.isOpen ?? (copy.status !== 'end' && !copy.manuallyClosing);
  return () => duplicate.mock.results.filter(({ value }) => isOpen(value)).length;
}

describe.concurrent.each(EACH_LIBRARY)('with %s', (library) => {
  const FAULTS = {
    'falls silent': (proxy) => proxy.silence(),
    // The copy is made while the client is between two connections, and is the first to get through.
    async 'is cut off'(proxy, client, copies) {
      const reconnect = disconnect([proxy]);
      await until('a copy', () => copies() > 0);
      if (client.options.retryStrategy) {
        client.options.retryStrategy = () => LONG.ttlMs;
        await new Promise((resolve) => client.once('reconnecting', resolve));
      }
      reconnect();
    },
  };

  for (const [name, fault] of Object.entries(FAULTS)) {
    test(`locks stay in the database that the application selected when its client ${name}`, async ({
      stage,
    }) => {
      const [node] = await stage.nodes(1);
      const [proxy] = await stage.proxies([node]);
      const client = await clientOn(stage, library, { url: `${proxy.url}/1` });
      await client.select(3);
      const locker = await stage.runningLocker([client], { recoveryMs: 0 });
      await stage.newLocker([`${node.url}/3`]).acquireFenced('held', LONG);

      await fault(proxy, client, countCopies(client));
      await locker.acquireFenced('free', { waitMs: Infinity });
      expect(await locker.tryAcquireFenced('held', { waitMs: 500 }).catch(() => null)).toBeNull();
      expect((await node.call('INFO', 'keyspace')).match(/^db\d+/gm)).toEqual(['db3']);
    });
  }

  test('a wait that begins after the client was closed opens no connection', async ({ stage }) => {
    const [node] = await stage.nodes(1);
    const client = await clientOn(stage, library, { url: node.url });
    const locker = await stage.runningLocker([client]);
    const copies = countCopies(client);
    const ended = new Promise((resolve) => client.once('end', resolve));
    await LIBRARIES[library].close(client);
    await ended;
    expect(await failure(locker.acquireFenced('a', { waitMs: 500 }))).toMatchObject({ code: 'NO_QUORUM' });
    expect(copies()).toBe(0);
  });

  test('a locker on a client that was closed earlier opens no connection', async ({ stage }) => {
    const [node] = await stage.nodes(1);
    const client = await clientOn(stage, library, { url: node.url });
    const copies = countCopies(client);
    const ended = new Promise((resolve) => client.once('end', resolve));
    await client.ping();
    await LIBRARIES[library].close(client);
    await ended;
    const locker = stage.newLocker([client]);
    expect(await failure(locker.acquireFenced('a', { waitMs: 500 }))).toMatchObject({ code: 'NO_QUORUM' });
    expect(copies()).toBe(0);
  });

  test('a locker leaves no call in its queue that would hold up a graceful close in an outage', async ({
    stage,
  }) => {
    const [node] = await stage.nodes(1);
    const client = await clientOn(stage, library, { url: `${node.url}/1` });
    await client.ping();
    const reconnecting = new Promise((resolve) => client.once('reconnecting', resolve));
    await node.kill();
    await reconnecting;
    const locker = stage.newLocker([client]);
    expect(await failure(locker.tryAcquireFenced('a'))).toMatchObject({ code: 'NO_QUORUM' });
    await locker.close();

    const onClosed = vi.fn();
    (library.startsWith('ioredis') ? client.quit() : client.close()).then(onClosed, () => {});
    await until('the close', () => onClosed.mock.calls.length > 0, 3000);
  });

  test('closing the client while it is reconnecting closes its copies', async ({ stage }) => {
    const [node] = await stage.nodes(1);
    const client = await clientOn(stage, library, { url: node.url });
    await stage.runningLocker([client]);
    const copies = countCopies(client);
    await node.kill();
    await until('a copy', () => copies() > 0);
    await new Promise((resolve) => client.once('reconnecting', resolve));
    await LIBRARIES[library].close(client);
    await until('no copy', () => copies() === 0, 20_000);
  });
});

for (const library of ['ioredis 5', 'ioredis 6']) {
  test(`closing a Sentinel client of ${library} closes the locker's connections to the sentinels`, async ({
    stage,
  }) => {
    const { sentinels, name } = await stage.own(startSentinel());
    const client = await clientOn(stage, library, { sentinels, name });
    const copies = countCopies(client);
    await stage.runningLocker([client]);
    expect(copies()).toBeGreaterThanOrEqual(sentinels.length);
    client.disconnect();
    await until('no copy', () => copies() === 0, 20_000);
  });
}
