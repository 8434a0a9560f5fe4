import { type NodeAddress, parseNodeUrl } from '#lock/internal';
import { usageError } from '../exit.ts';
import { nameOf } from './flags.ts';
import { RUNS_ON, runsOn, SEPARATOR, withoutLastSeparator } from './url-list.ts';

const BEFORE_URL = new RegExp(String.raw`${SEPARATOR}(?=rediss?(?:\+\w+)?://)`);
const ANY_SEPARATOR = new RegExp(SEPARATOR);
/** Inside a URL a semicolon may be part of a password, so alone it does not end one. */
const AFTER_URL = new RegExp(String.raw`(?!;+[^\s,;])${SEPARATOR}`);

function entriesOf(list: string): string[] {
  const parts = withoutLastSeparator(list).split(BEFORE_URL);
  return parts.flatMap((part) => part.split(part.includes('://') ? AFTER_URL : ANY_SEPARATOR));
}

/** The nodes in lists that are separated by commas, semicolons or spaces. */
export function parseNodes(lists: readonly string[]): NodeAddress[] {
  const entries = lists.flatMap(entriesOf).filter(Boolean);
  if (entries.length === 0) throw usageError(`Name the Redis nodes with ${nameOf('nodes')}`);
  return entries.map((entry, index) => {
    const name = `Node ${index + 1}`;
    if (entry.includes('@') && !entry.includes('://')) {
      throw usageError(
        `${name} has a password but no redis://. A comma or a space in a password must be percent-encoded`,
      );
    }
    // As in redis+cluster://a:6379,b:6379, where b would become a node of its own.
    const isGroup = /^\w+\+/.test(entry);
    if (isGroup && entries[index + 1]?.includes('://') === false) {
      throw usageError(
        `${name} is followed by a bare address. Add each of its own as seed=host:port; begin another node with redis://`,
      );
    }
    const node = parseNodeUrl(name, entry);
    if (runsOn(node.url)) throw usageError(`${name} ${RUNS_ON}`);
    return node;
  });
}
