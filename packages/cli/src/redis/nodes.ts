import type { Cluster, Redis } from 'ioredis';
import { createLocker, type Locker, type LockerOptions } from '#lock';
import { type NodeAddress, openIoredis } from '#lock/internal';
import type { Arguments } from '../settings/arguments.ts';
import { MAX_TIMER_MS } from '../settings/duration.ts';
import { parseNodes } from '../settings/node-list.ts';
import { serversOf } from './servers.ts';

/** The Redis nodes that the user named, and whatever a command opens on them. */
export class Nodes implements AsyncDisposable {
  readonly list: readonly NodeAddress[];
  readonly prefix: string;
  readonly timeoutMs: number;
  readonly #recoveryMs: number | undefined;
  readonly #lockers: Locker[] = [];
  readonly #clients: (Redis | Cluster)[] = [];

  constructor(args: Arguments) {
    this.list = parseNodes(args.list('nodes'));
    this.prefix = args.text('prefix') ?? 'lock:';
    this.timeoutMs = args.timeoutMs;
    this.#recoveryMs = args.duration('recovery', { maxMs: MAX_TIMER_MS });
  }

  locker(overrides: Partial<LockerOptions> = {}): Locker {
    const locker = createLocker({
      nodes: this.list.map(({ url }) => url.href),
      prefix: this.prefix,
      timeoutMs: this.timeoutMs,
      recoveryMs: this.#recoveryMs,
      ...overrides,
    });
    this.#lockers.push(locker);
    return locker;
  }

  /** Plain connections to the servers behind one node. */
  async servers(node: NodeAddress): Promise<Redis[]> {
    const client = openIoredis(node, { lazyConnect: true, commandTimeout: this.timeoutMs });
    this.#clients.push(client);
    return serversOf(client, this.timeoutMs);
  }

  /** Releases what is held and leaves every line. */
  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#lockers.map((locker) => locker.close()));
    for (const client of this.#clients) client.disconnect();
  }
}
