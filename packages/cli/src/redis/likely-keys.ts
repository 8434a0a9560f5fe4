import { setTimeout as sleep } from 'node:timers/promises';
import type { Locker } from '#lock';
import { nearMisses } from '../near-misses.ts';
import { heldAmong, keysOnNodes } from './held-keys.ts';
import type { Nodes } from './nodes.ts';

const MOST_SUGGESTED = 3;

/** Points to the key itself, if what was typed is a held key's name in Redis, as redis-cli shows it. */
export async function prefixHint(nodes: Nodes, locker: Locker, typed: string): Promise<string | undefined> {
  if (nodes.prefix === '' || !typed.startsWith(nodes.prefix)) return undefined;
  const [held] = await heldAmong(locker, [typed.slice(nodes.prefix.length)]);
  if (held?.state !== 'held') return undefined;
  return `Did you mean ${JSON.stringify(held.key)}, which is held? A KEY is written without the prefix`;
}

/** Points to held keys that are spelt much like the one typed. */
export async function spellingHint(nodes: Nodes, locker: Locker, typed: string): Promise<string | undefined> {
  // Only a courtesy, so it gives up if the user may not scan, or the nodes hold too much to scan quickly.
  const keys = await Promise.race([keysOnNodes(nodes, '*').catch(() => []), sleep(nodes.timeoutMs, [])]);
  const others = keys.filter((key) => key !== typed);
  const held = await heldAmong(locker, nearMisses(typed, others).slice(0, MOST_SUGGESTED));
  if (held.length === 0) return undefined;
  return `Did you mean ${held.map(({ key }) => JSON.stringify(key)).join(' or ')}?`;
}
