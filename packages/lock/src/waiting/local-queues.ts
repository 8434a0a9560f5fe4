import type { Miss } from '../protocol/issue.ts';
import { type Entry, LinkedList } from '../toolkit/linked-list.ts';
import type { Access } from '../values/options.ts';

export interface Queued {
  readonly isWaiting: boolean;
  /** It has come to the front, having joined behind another. */
  onFront(): void;
  /** An attempt is now likely to succeed. */
  onTurn(): void;
}

/** The callers of one locker that want the same keys in the same way. */
export interface LocalQueue {
  readonly name: string;
  readonly callers: LinkedList<Queued>;
  /** What the nodes last said to the front, which holds for those behind it too. */
  lastMiss: Miss | undefined;
}

/** No key has a NUL, so different wants have different names. The commonest is named by its key alone. */
export function queueName(keys: readonly string[], { kind, limit, weight }: Access): string {
  if (kind !== 'exclusive') return `${keys[0]}\0\0${limit}/${weight}`;
  return keys.length === 1 ? (keys[0] as string) : keys.toSorted().join('\0');
}

/** Only the front of each queue has a place in the nodes' line, so their work does not grow with the callers. */
export class LocalQueues {
  readonly #queues = new Map<string, LocalQueue>();

  has(name: string): boolean {
    return this.#queues.has(name);
  }

  open(name: string): LocalQueue {
    let queue = this.#queues.get(name);
    if (!queue) {
      queue = { name, callers: new LinkedList(), lastMiss: undefined };
      this.#queues.set(name, queue);
    }
    return queue;
  }

  leave(queue: LocalQueue, entry: Entry<Queued>): void {
    const next = queue.callers.first === entry ? entry.next : undefined;
    queue.callers.remove(entry);
    if (queue.callers.size === 0) this.#queues.delete(queue.name);
    next?.item.onFront();
  }

  /** This locker has let go of such a lock. An attempt now goes out in the same batch as the release. */
  onVacated(name: string): void {
    this.#queues.get(name)?.callers.first?.item.onTurn();
  }
}
