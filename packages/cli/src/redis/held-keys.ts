import type { KeyStatus, Locker } from '#lock';
import { majorityOf, type NodeAddress } from '#lock/internal';
import { failure, usageError } from '../exit.ts';
import { messageOf } from '../messages.ts';
import type { Nodes } from './nodes.ts';

const PAGE = 1000;

/** The keys that match a Redis glob on any node. A held key is on a majority, so any majority's scans find it. */
export async function keysOnNodes(nodes: Nodes, pattern: string): Promise<string[]> {
  if (nodes.prefix === '' && pattern === '*') {
    throw usageError(
      "With an empty prefix, locks look like any other data. Name a KEY, or a pattern such as 'job:*'",
    );
  }
  const found = new Set<string>();
  const failures: string[] = [];

  async function scan(node: NodeAddress): Promise<void> {
    const match = nodes.prefix.replace(/[\\*?[\]]/g, '\\$&') + pattern;
    for (const server of await nodes.servers(node)) {
      for await (const keys of server.scanStream({ match, type: 'string', count: PAGE })) {
        for (const key of keys) found.add(key.slice(nodes.prefix.length));
      }
    }
  }

  await Promise.all(
    nodes.list.map((node) =>
      scan(node).catch((error) => failures.push(`${node.url.host}: ${messageOf(error)}`)),
    ),
  );
  if (nodes.list.length - failures.length < majorityOf(nodes.list.length)) {
    throw failure('NO_QUORUM', `No majority of Redis nodes could be listed (${failures.join('; ')})`);
  }
  return [...found].sort();
}

/** The status of each of the keys that is not known to be free. */
export async function heldAmong(locker: Locker, keys: readonly string[]): Promise<KeyStatus[]> {
  const statuses: KeyStatus[] = [];
  for (let start = 0; start < keys.length; start += PAGE) {
    const page = keys.slice(start, start + PAGE);
    for (const result of await Promise.allSettled(page.map((key) => locker.inspect(key)))) {
      if (result.status === 'fulfilled') statuses.push(result.value);
      // A key that the locker refuses is its own bookkeeping, or someone's data.
      else if (result.reason.argument !== 'key') throw result.reason;
    }
  }
  return statuses.filter(({ state }) => state !== 'free');
}
