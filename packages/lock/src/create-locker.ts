import { assembleLocker } from './assemble-locker.ts';
import type { Locker, LockerOptions } from './locker.ts';
import { checkSettings, SETTINGS } from './settings.ts';
import { openDrivers } from './store/redis/clients/open-drivers.ts';
import { Encoder } from './store/redis/codec.ts';
import { RedisStore } from './store/redis/redis-store.ts';
import { systemClock as clock } from './time/clock.ts';
import { checkText, MAX_KEY_BYTES } from './values/keys.ts';
import { checkNames } from './values/options.ts';

const COUNTER_CAP = { server: 20_000, slot: 16 };

/** Connects to the nodes and returns a locker. Make one for each process, and `close` it at the end. */
export function createLocker(options: LockerOptions): Locker {
  checkNames(options, ['nodes', 'prefix', ...SETTINGS]);
  const settings = checkSettings(options);
  const { timeoutMs } = settings;
  const { nodes, prefix = 'lock:' } = options;
  checkText('prefix', prefix, MAX_KEY_BYTES);

  const link = { prefix, timeoutMs, counterCap: COUNTER_CAP, clock, encoder: new Encoder(prefix) };
  const stores = openDrivers(nodes, clock, timeoutMs).map((driver) => new RedisStore(driver, link));
  return assembleLocker(stores, settings, clock);
}
