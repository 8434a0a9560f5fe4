import { createLocker } from '@fenced-redlock/lock';
import { onTestFinished } from 'vitest';
import { until } from '../servers/index.ts';
import { LIBRARIES } from './clients.ts';

/** A client that nobody has told to connect, closed after the test. */
export function newClient(library, place, options?) {
  const client = LIBRARIES[library].create(place, options);
  onTestFinished(() => LIBRARIES[library].close(client));
  return client;
}

export async function openClient(library, place, options?) {
  const client = newClient(library, place, options);
  await LIBRARIES[library].connect(client);
  return client;
}

/** `openClient` for a test that has a stage. */
export async function clientOn(stage, library, place, options?) {
  const client = LIBRARIES[library].create(place, options);
  stage.atEnd(() => LIBRARIES[library].close(client));
  await LIBRARIES[library].connect(client);
  return client;
}

export const openClients = (library, places, options?) =>
  Promise.all(places.map((place) => openClient(library, place, options)));

/** A locker that is patient with a loaded machine, closed after the test. */
export function lockerOver(nodes, options = {}) {
  const locker = createLocker({ nodes, ttlMs: 60_000, waitMs: 20_000, timeoutMs: 10_000, ...options });
  onTestFinished(() => locker.close());
  return locker;
}

export const untilWaiting = (locker, key) =>
  until(`a waiter for ${key}`, async () => (await locker.inspect(key)).waiters > 0);

export const placesOf = (servers) => servers.map(({ url }) => ({ url }));
