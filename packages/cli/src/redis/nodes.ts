import type { Redis } from 'ioredis';
import { createLocker, type Locker, type LockerOptions } from '#lock';
import type { Arguments } from '../settings/arguments.ts';
import { type NodeAddress, parseNodes } from '../settings/node-list.ts';
import { type Client, connect, serversOf } from './clients.ts';

/** The Redis nodes that the user named, and whatever a command opens on them. */
export class Nodes implements AsyncDisposable {
  readonly list: readonly NodeAddress[];
  readonly prefix: string;
  readonly timeoutMs: number;
  readonly #lockers: Locker[] = [];
  readonly #clients: Client[] = [];

  constructor(args: Arguments) {
    this.list = parseNodes(args.list('nodes'));
    this.prefix = args.text('prefix') ?? 'lock:';
    this.timeoutMs = args.timeoutMs;
  }

  locker(options: Pick<LockerOptions, 'fence' | 'label'> = {}, addresses = this.list): Locker {
    const nodes = addresses.map((node) => (node.group ? this.#keep(connect(node, {})) : node.url.href));
    const locker = createLocker({ ...options, nodes, prefix: this.prefix, timeoutMs: this.timeoutMs });
    this.#lockers.push(locker);
    return locker;
  }

  /** Plain connections to the servers behind one node. */
  async servers(node: NodeAddress): Promise<Redis[]> {
    const client = connect(node, { lazyConnect: true, commandTimeout: this.timeoutMs });
    return serversOf(this.#keep(client), this.timeoutMs);
  }

  /** Releases what is held and leaves every line. */
  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#lockers.map((locker) => locker.close()));
    for (const client of this.#clients) client.disconnect();
  }

  #keep(client: Client): Client {
    this.#clients.push(client);
    return client;
  }
}
