import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { openDrivers } from '../../packages/lock/src/store/redis/clients/open-drivers.ts';
import { systemClock } from '../../packages/lock/src/time/clock.ts';
import { startScript, until } from '../servers/index.ts';
import { EACH_LIBRARY, LIBRARIES } from './clients.ts';
import { expectEveryKind } from './every-kind.ts';
import { lockerOver, newClient, openClients, untilWaiting } from './rig.ts';

/** What must work on every deployment. `current` gives its `places`, and the `masters` behind them. */
export function deploymentSuite(current) {
  const onMasters = (...command) => Promise.all(current().masters.map((master) => master.call(...command)));

  describe.each(EACH_LIBRARY)('with %s', (library) => {
    const clients = () => openClients(library, current().places);
    const twoLockers = async () => [lockerOver(await clients(), { label: 'a' }), lockerOver(await clients())];

    test('a lease is taken, seen, extended, adopted, released and broken', async () => {
      const [a, b] = await twoLockers();
      const key = `ключ ${randomUUID()}`;
      const first = await a.acquireFenced(key);
      expect(await b.tryAcquireFenced(key)).toBeNull();
      expect(await b.inspect(key)).toMatchObject({ state: 'held', label: 'a', owner: first.owner });
      await first.extend(600_000);
      expect((await b.inspect(key)).remainingMs).toBeGreaterThan(60_000);
      expect(await (await b.adopt(JSON.stringify(first))).release()).toBe(true);

      const second = await b.acquireFenced(key);
      expect(second.value).toBeGreaterThan(first.value);
      expect(await a.forceRelease(key)).toBe(true);
      await expect(second.extend()).rejects.toMatchObject({ code: 'LOCK_LOST' });
    });

    test('sharers, permits, a leader, a watcher and a minimum hold work', async () => {
      await expectEveryKind(...(await twoLockers()));
    });

    test('contending callers hold one at a time, under rising tokens', async () => {
      const lockers = await twoLockers();
      const keys = ['from', 'to'].map((name) => `{${library}}:${name}`);
      const seen = [];
      const work = async ({ value }) => {
        seen.push(value);
        await sleep(1);
        seen.push(value);
      };
      await Promise.all(Array.from({ length: 20 }, (_, i) => lockers[i % 2].withFenced(keys, work)));
      expect(new Set(seen).size).toBe(20);
      expect(seen).toEqual(seen.toSorted((x, y) => x - y));
    });

    test('many keys are locked at once, across a script flush', async () => {
      const locker = lockerOver(await clients());
      const tokens = await Promise.all(Array.from({ length: 200 }, () => locker.acquireFenced(randomUUID())));
      await onMasters('SCRIPT', 'FLUSH');
      expect(await Promise.all(tokens.map((token) => token.release()))).not.toContain(false);
    });

    test('a waiter is served after every connection was dropped', async () => {
      const [a, b] = await twoLockers();
      const key = randomUUID();
      const held = await a.acquireFenced(key);
      const waiting = b.acquireFenced(key);
      await untilWaiting(a, key);
      await onMasters('CLIENT', 'KILL', 'TYPE', 'pubsub');
      await until('the kill', () => onMasters('CLIENT', 'KILL', 'TYPE', 'normal'));
      await until('an extension', () => held.extend().then(() => true));
      await held.release();
      expect((await waiting).value).toBeGreaterThan(held.value);
    });

    test('a client that connects after the locker was made gets a subscriber', async () => {
      const nodes = current().places.map((place) => newClient(library, place));
      const locker = lockerOver(nodes);
      await Promise.all(nodes.map(LIBRARIES[library].connect));
      const key = randomUUID();
      const { owner } = await locker.acquireFenced(key);
      locker.acquireFenced(key).catch(() => {});
      const channel = `fenced-redlock:${owner.split('.')[0]}`;
      const isSubscribed = async () => (await onMasters('PUBSUB', 'CHANNELS', channel)).flat().length > 0;
      await until('a subscriber', isSubscribed, 15_000);
    });

    // Waiters also poll, which would hide a subscription that delivers nothing.
    test('wake-ups are heard, also after the subscriber has reconnected', async () => {
      const [driver] = openDrivers(await clients(), systemClock, 10_000);
      onTestFinished(() => driver.close());
      driver.watch(vi.fn(), vi.fn());
      const channel = `fenced-redlock:${randomUUID()}`;
      const heard = new Set();
      const onSubscribed = vi.fn();
      driver.subscribe(channel, { onMessage: (message) => heard.add(message), onSubscribed });
      const publish = "return redis.call('PUBLISH', ARGV[1], ARGV[2])";
      for (const message of ['before', 'after']) {
        const isHeard = async () => {
          driver.checkSubscription();
          await driver.eval(publish, [`lock:${randomUUID()}`], [channel, message]);
          return heard.has(message);
        };
        await until(`the wake-up ${message}`, isHeard, 20_000);
        expect(onSubscribed).toHaveBeenCalled();
        if (message === 'before') await onMasters('CLIENT', 'KILL', 'TYPE', 'pubsub');
      }
    });

    test('close() leaves the clients open, with no listener or subscriber behind', async () => {
      const nodes = await clients();
      await Promise.all(nodes.map((node) => node.get('lock:probe')));
      const listeners = () =>
        nodes.map((node) => ['ready', 'connect', 'error', 'end'].map((event) => node.listenerCount(event)));
      const subscribers = async () => (await onMasters('PUBSUB', 'CHANNELS', 'fenced-redlock:*')).flat();
      await until('earlier subscribers to go', async () => (await subscribers()).length === 0);
      const before = listeners();

      const locker = lockerOver(nodes);
      const key = randomUUID();
      await locker.acquireFenced(key);
      const waiting = locker.acquireFenced(key).catch((error) => error.code);
      await until('a subscriber', async () => (await subscribers()).length > 0);
      await locker.close();

      expect(await waiting).toBe('LOCKER_CLOSED');
      expect(listeners()).toEqual(before);
      await until('the subscribers to go', async () => (await subscribers()).length === 0);
      for (const node of nodes) await until('the release', async () => !(await node.get(`lock:${key}`)));
    });

    test('close() lets the process end, also while a subscriber is connecting', async () => {
      const input = { library, places: current().places, key: randomUUID() };
      const script = startScript(new URL('fixtures/close-early.ts', import.meta.url), input);
      onTestFinished(() => script.stop());
      expect(await script.exited).toBe(0);
    });
  });
}
