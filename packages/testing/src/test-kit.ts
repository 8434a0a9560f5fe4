import type { PGliteInterface } from '@electric-sql/pglite';
import { type Fence, type FenceOptions, StaleTokenError } from '#fencing-pg';
import { InvalidArgumentError, type Locker, type LockerOptions } from '#lock';
import { assembleLocker, checkKey, checkNames, checkSettings, SETTINGS } from '#lock/internal';
import { openFence } from './database/open-fence.ts';
import { openPglite } from './database/open-pglite.ts';
import { MemoryNode } from './lock/memory-node.ts';
import { MemoryStore } from './lock/memory-store.ts';
import { settle, TestClock } from './lock/test-clock.ts';

// biome-ignore lint/suspicious/noExplicitAny: as in `createFence`, only `any` lets Kysely name any table
type AnyDatabase = any;

/** The options of `createLocker`, less those that say where Redis is. */
export type KitLockerOptions = Omit<LockerOptions, 'nodes' | 'prefix'>;

/** The locker's options, the fence's `schema` and `plugins`, and the database. */
export interface TestKitOptions
  extends Omit<KitLockerOptions, 'fence'>,
    Pick<FenceOptions, 'schema' | 'plugins'> {
  /** Your own PGlite, which `close` leaves open. Default: a new, empty one. */
  db?: PGliteInterface;
}

/** A locker and a fence that need no server. Its members can be destructured. */
export interface TestKit<DB = AnyDatabase> extends AsyncDisposable {
  readonly locker: Locker;
  /** Installed in `db`. */
  readonly fence: Fence<DB>;
  readonly db: PGliteInterface;
  /** Another locker on the same keys and the same fence, as a second process would have. */
  createLocker(options?: KitLockerOptions): Locker;
  /** Ends the key's leases, or only `owner`'s, and tells their holders. Resolves to whether there was one. */
  expire(key: string, options?: { owner?: string }): Promise<boolean>;
  /** Makes every token that the key has had so far stale, without telling any holder. */
  supersede(key: string): Promise<void>;
  /** Closes the lockers and the fence, and the database unless it is yours. It waits for no unfinished work. */
  close(): Promise<void>;
}

/** The real locker over in-process storage, and the real fence on PGlite. `DB` is your Kysely database type. */
export async function createTestKit<DB = AnyDatabase>(options: TestKitOptions = {}): Promise<TestKit<DB>> {
  checkNames(options, [...SETTINGS.filter((name) => name !== 'fence'), 'db', 'schema', 'plugins']);
  const { db: given, schema, plugins, ...defaults } = options;
  checkSettings(defaults);
  if (given !== undefined && typeof given?.execProtocol !== 'function') {
    throw new InvalidArgumentError('db', 'must be a PGlite');
  }

  const db = given ?? (await openPglite());
  const closeDb = () => (given ? undefined : db.close());
  const { fence, close: closeFence } = await openFence<DB>(db, { schema, plugins }).catch(async (error) => {
    await closeDb();
    throw error;
  });
  const clock = new TestClock();
  const node = new MemoryNode(clock);
  const lockers: Locker[] = [];
  let closed: Promise<void> | undefined;

  function createLocker(own: KitLockerOptions = {}): Locker {
    checkNames(own, SETTINGS);
    // This node never forgets, so it has nothing to recover from.
    const settings = { ...checkSettings({ fence, ...defaults, ...own }), recoveryMs: 0 };
    const locker = assembleLocker([new MemoryStore(node)], settings, clock);
    lockers.push(locker);
    return locker;
  }

  async function expire(key: string, only: { owner?: string } = {}): Promise<boolean> {
    checkKey(key);
    checkNames(only, ['owner']);
    if (only.owner !== undefined) checkKey(only.owner, 'owner');
    const wasHeld = node.expire(key, only.owner);
    await settle();
    return wasHeld;
  }

  async function supersede(key: string): Promise<void> {
    checkKey(key);
    for (let above = 0; ;) {
      const value = node.reserveToken(key, above);
      try {
        return await fence.claim({ keys: [key], value, owner: `superseding.${value}` });
      } catch (error) {
        if (!(error instanceof StaleTokenError)) throw error;
        above = error.current;
      }
    }
  }

  async function shutDown(): Promise<void> {
    const closing = Promise.all(lockers.map((locker) => locker.close()));
    // A locker waits for unfinished work until its lease ends, which under fake timers would be never.
    await settle();
    node.expireAll();
    await closing;
    await closeFence().finally(closeDb);
  }

  function close(): Promise<void> {
    closed ??= shutDown();
    return closed;
  }

  const locker = createLocker();
  return { locker, fence, db, createLocker, expire, supersede, close, [Symbol.asyncDispose]: close };
}
