import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { startCluster, startNodes, until } from '../servers/index.ts';
import { shiftClock } from '../support/lockers.ts';
import { addDocumentedUser } from './acl-rules.ts';
import { EACH_LIBRARY, hasKeyPrefix } from './clients.ts';
import { lockerOver, openClient, openClients, placesOf, untilWaiting } from './rig.ts';
import { deploymentSuite } from './suite.ts';

let cluster;
let place;
beforeAll(async () => {
  cluster = await startCluster();
  place = { seeds: cluster.seeds };
});
afterAll(() => cluster.stop());

deploymentSuite(() => ({ masters: cluster.masters, places: [place] }));

const manyKeys = () => Array.from({ length: 50 }, () => randomUUID());

describe.each(EACH_LIBRARY)('a Cluster, with %s', (library) => {
  const newLocker = async (clientOptions?, options?) =>
    lockerOver([await openClient(library, place, clientOptions)], options);

  test('a slot moves while its locks are held and awaited', async ({ onTestFinished }) => {
    const [a, b] = [await newLocker(), await newLocker()];
    const tag = `{${randomUUID()}}`;
    // Tokens from a clock that is ahead can only be exceeded through the counters, which must move too.
    shiftClock(3_600_000);
    onTestFinished(() => vi.restoreAllMocks());
    const [kept, awaited] = await Promise.all([a.acquireFenced(`${tag}1`), a.acquireFenced(`${tag}2`)]);
    vi.restoreAllMocks();
    const waiting = b.acquireFenced(`${tag}2`);
    await untilWaiting(a, `${tag}2`);

    const move = await cluster.beginMove(await cluster.slotOf(tag));
    await move.moveKeys([`lock:${tag}1`]);
    const intruder = b.tryAcquireFenced(`${tag}1`).catch((error) => error.code);
    await move.finish();

    expect([null, 'NO_QUORUM']).toContain(await intruder);
    expect(await b.tryAcquireFenced(`${tag}1`)).toBeNull();
    await kept.extend();
    expect(await awaited.release()).toBe(true);
    expect((await waiting).value).toBeGreaterThan(awaited.value);
    expect(await move.to.call('GET', `lock:${tag}1`)).toBe(kept.owner);
  });

  test('a release in the middle of a move gets through', async () => {
    const locker = await newLocker();
    const key = randomUUID();
    const token = await locker.acquireFenced(key);
    const move = await cluster.beginMove(await cluster.slotOf(`lock:${key}`));
    await move.moveKeys([`lock:${key}`]);
    for (const master of cluster.masters) await master.call('CONFIG', 'RESETSTAT');
    const releasing = token.release();
    await until('TRYAGAIN', async () => {
      const stats = await Promise.all(
        [move.from, move.to].map((master) => master.call('INFO', 'errorstats')),
      );
      return stats.join().includes('TRYAGAIN');
    });
    await move.finish();
    expect(await releasing).toBe(true);
  });

  test('keys in different slots are refused at once, with a word on hash tags', async () => {
    await expect((await newLocker()).acquireFenced(['a', 'b'])).rejects.toMatchObject({
      code: 'INVALID_ARGUMENT',
      message: expect.stringContaining('hash tag'),
    });
  });

  test.each([{}, { keyPrefix: 'third:' }])(
    'a second client of the Cluster is no second vote: %o',
    async (options) => {
      const nodes = [await openClient(library, place), await openClient(library, place, options)];
      await expect(lockerOver(nodes).acquireFenced('twice')).rejects.toThrow(/same server or Cluster/);
    },
  );

  test('its members are no separate nodes', async () => {
    const nodes = await openClients(library, placesOf(cluster.masters));
    await expect(lockerOver(nodes).acquireFenced('members')).rejects.toThrow(/member of a Redis Cluster/);
  });

  test.runIf(hasKeyPrefix(library))('clients with different keyPrefixes do not contend', async () => {
    const [dev, prod] = [await newLocker({ keyPrefix: 'dev:' }), await newLocker({ keyPrefix: 'prod:' })];
    for (const key of manyKeys()) {
      const tokens = { dev: await dev.acquireFenced(key), prod: await prod.acquireFenced(key) };
      for (const [name, { owner }] of Object.entries(tokens)) {
        const stored = `${name}:lock:${key}`;
        expect(await cluster.masterOf(await cluster.slotOf(stored)).call('GET', stored)).toBe(owner);
      }
    }
  });

  test('the documented user needs only the documented additions', async () => {
    const additions = ['+cluster|slots', '+cluster|info', '+asking'];
    const [url] = await Promise.all(cluster.masters.map((master) => addDocumentedUser(master, ...additions)));
    const { username, password } = new URL(url);
    const login = {
      defaults: { username, password },
      redisOptions: { username, password, enableReadyCheck: false },
    };
    const locker = await newLocker(login);
    await Promise.all(manyKeys().map((key) => locker.withFenced(key, () => {})));
    expect(await cluster.masters[0].call('CLIENT', 'LIST')).toContain(`user=${username}`);
  });

  test('a prefix with a hash tag lets any keys be locked together', async () => {
    const locker = await newLocker({}, { prefix: '{locks}:' });
    expect(await (await locker.acquireFenced(manyKeys())).release()).toBe(true);
  });

  test('a frozen master takes only its own slots with it', async ({ onTestFinished }) => {
    const locker = await newLocker({}, { timeoutMs: 2000 });
    const keys = manyKeys();
    const masters = await Promise.all(
      keys.map(async (key) => cluster.masterOf(await cluster.slotOf(`lock:${key}`))),
    );
    await Promise.all(keys.map((key) => locker.withFenced(key, () => {})));
    onTestFinished(() => masters[0].thaw());
    await masters[0].freeze();
    const outcomes = keys.map((key) =>
      locker.acquireFenced(key, { waitMs: 500 }).then(
        () => 'held',
        (error) => error.code,
      ),
    );
    expect(await Promise.all(outcomes)).toEqual(
      masters.map((one) => (one === masters[0] ? 'NO_QUORUM' : 'held')),
    );
  });
});

describe.each(['ioredis 5', 'ioredis 6'])('a Cluster client of %s', (library) => {
  test.each([
    { enableAutoPipelining: true },
    { enableAutoPipelining: true, keyPrefix: 'app:' },
    { redisOptions: { keyPrefix: 'app:', stringNumbers: true } },
    { lazyConnect: true },
    { enableOfflineQueue: false },
    { scaleReads: 'all' },
  ])('works with %o', async (options) => {
    const locker = lockerOver([await openClient(library, place, options)]);
    await locker.withFenced(randomUUID(), () => {});
    const tokens = await Promise.all(manyKeys().map((key) => locker.acquireFenced(key)));
    expect(await Promise.all(tokens.map((token) => token.release()))).not.toContain(false);
  });
});

test('a read of the mark that is never answered does not end the check for a flush', async () => {
  await using flushed = await startCluster();
  const client = await openClient('ioredis 6', { seeds: flushed.seeds });
  const locker = lockerOver([client], { recoveryMs: 600_000 });
  await locker.withFenced('warm-up', () => {});

  // So it goes with a read that waits on a frozen master, long after its replica has taken over.
  const send = client.eval.bind(client);
  const reads = [];
  vi.spyOn(client, 'eval').mockImplementation((...args) => {
    if (!/^mark \d/.test(args.at(-1))) return send(...args);
    reads.push(args);
    return reads.length === 1 ? new Promise(() => {}) : send(...args);
  });
  await until('another read', async () => (await locker.inspect('a')) && reads.length > 1, 20_000);

  await Promise.all(flushed.masters.map((master) => master.call('FLUSHALL')));
  await until('the recovery', async () => (await locker.inspect('a')).nodes[0].recoveringMs > 0, 20_000);
  await expect(locker.tryAcquireFenced('a')).rejects.toThrow(/recovery/);
});

test('members given by URL are no separate nodes', async () => {
  const locker = lockerOver(cluster.masters.map(({ url }) => url));
  await expect(locker.acquireFenced('members')).rejects.toThrow(/member of a Redis Cluster/);
});

test('a Cluster is one vote beside standalone servers', async () => {
  const [alive, dead] = await startNodes(2, { local: true });
  await dead.stop();
  await using _ = alive;
  await using locker = lockerOver([await openClient('ioredis 6', place), alive.url, dead.url]);
  expect(await (await locker.acquireFenced('mixed')).release()).toBe(true);
});
