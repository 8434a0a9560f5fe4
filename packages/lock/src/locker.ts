import type { Token } from './hold/token.ts';
import type { Fence } from './protocol/fence.ts';
import type { KeyStatus } from './protocol/key-status.ts';
import type { RedisNode } from './store/redis/clients/open-drivers.ts';
import type { AcquireOptions, LeaseOptions } from './values/options.ts';
import type { TokenJson } from './values/token.ts';

/** What `createLocker` takes. Every locker for a key must have the same nodes and prefix. */
export interface LockerOptions {
  /** Independent Redis nodes. A majority of them must answer. */
  nodes: readonly RedisNode[];
  /** Where each token is claimed before it is returned. */
  fence?: Fence | readonly Fence[] | undefined;
  /** Goes before every key in Redis. Default: `lock:`. `''` shares keys with npm `redlock`. */
  prefix?: string | undefined;
  /** Says who holds a key, in `inspect`. Default: `<host>:<pid>`. */
  label?: string | undefined;
  /** The default lease. Default: 10,000. */
  ttlMs?: number | undefined;
  /** The default wait. Default: 10,000. */
  waitMs?: number | undefined;
  /** How long a node may be silent, and how far an attempt may run past `waitMs`. Default: 1,000. */
  timeoutMs?: number | undefined;
  /**
   * How long a node that has restarted, failed over or been flushed grants no new locks, while holders put
   * theirs back. Leases up to this length never get a second holder. Default: 10,000. 0 turns it off.
   */
  recoveryMs?: number | undefined;
  /** Lets a call inside the work of `withFenced` use that work's token for the same keys. Default: false. */
  reentrant?: boolean | undefined;
}

/** The lease of a leader. `signal` ends the campaign. */
export type LeadOptions = Pick<AcquireOptions, 'ttlMs' | 'maxHoldMs' | 'minHoldMs' | 'label' | 'signal'>;

/** One key, or up to 256 that are locked all or none under one token. */
export type Keys = string | readonly string[];

/** Takes locks. Its methods survive destructuring. */
export interface Locker extends AsyncDisposable {
  /** Waits its turn and returns the token. Rejects with `LOCK_BUSY` or `NO_QUORUM` when the wait ends. */
  acquireFenced(keys: Keys, options?: AcquireOptions): Promise<Token>;
  /** The token, or null if the key is held or awaited. Waits only if given `waitMs`. An outage still throws. */
  tryAcquireFenced(keys: Keys, options?: AcquireOptions): Promise<Token | null>;
  /**
   * Acquires, renews while `work` runs, and releases. Gives `work`'s own result or error, also if the
   * lease was lost meanwhile. `options.signal` also aborts `token.signal`.
   */
  withFenced<T>(keys: Keys, work: (token: Token) => T | PromiseLike<T>): Promise<T>;
  withFenced<T>(
    keys: Keys,
    options: AcquireOptions | undefined,
    work: (token: Token) => T | PromiseLike<T>,
  ): Promise<T>;
  /**
   * Waits without limit, runs `work` under a renewing lease, and after a loss waits again. Gives the result or
   * error of the work that ends while it still leads. When `signal` aborts, it lets `work` end and resolves.
   */
  lead<T>(key: string, work: (token: Token) => T | PromiseLike<T>): Promise<T | undefined>;
  lead<T>(
    key: string,
    options: LeadOptions | undefined,
    work: (token: Token) => T | PromiseLike<T>,
  ): Promise<T | undefined>;
  /** What `inspect` gives: now, and after each change of holder. Ends when `signal` aborts or the locker closes. */
  watch(key: string, options?: { signal?: AbortSignal | undefined }): AsyncIterableIterator<KeyStatus>;
  /** On a `reentrant` locker, the token of the `withFenced` that this call is inside. Throws outside one. */
  currentToken(key: string): Token;
  /**
   * Takes over a live lease, keeping its token. The earlier holder can no longer extend or release it. One JSON
   * can be adopted once; to hand the lease on again, pass on the JSON of the token that this gives.
   */
  adopt(token: TokenJson | string, options?: LeaseOptions): Promise<Token>;
  /** Who holds the key and who waits, by what each node says. */
  inspect(key: string): Promise<KeyStatus>;
  /**
   * Breaks the lock, but with `owner` only if that owner holds it. Attached fences then refuse the old
   * token, unless it is a share without permits and other sharers stay. Resolves to whether there was a lock.
   */
  forceRelease(key: string, options?: { owner?: string | undefined }): Promise<boolean>;
  /**
   * Ends waits, releases leases, and closes the connections that the locker opened. The work of `withFenced` has
   * its signal aborted, and keeps its key until it ends or its lease does. Safe to repeat.
   */
  close(): Promise<void>;
}
