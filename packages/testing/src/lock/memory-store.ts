import type { Command, Listener, NodeReport, NodeStore, StoreEvents } from '#lock/internal';
import type { MemoryNode } from './memory-node.ts';

/** One locker's link to the node in memory. It never fails, so much of a store's work falls away. */
export class MemoryStore implements NodeStore {
  readonly address = 'memory';
  readonly clockOffsetMs: number;
  readonly #node: MemoryNode;
  #queue: Command[] = [];
  #events!: StoreEvents;

  constructor(node: MemoryNode) {
    this.#node = node;
    this.clockOffsetMs = node.clock.originMs;
  }

  open(_index: number, events: StoreEvents): void {
    this.#events = events;
    this.#node.doubters.add(events.onDoubt);
  }

  async probe(change?: { from: string | null; to: string }): Promise<NodeReport> {
    const node = this.#node;
    if (change?.from === node.mark) node.mark = change.to;
    const identity = { serverId: 'memory', process: 'memory', masters: undefined, isLoneMember: false };
    return { ...identity, mark: node.mark, timeMs: node.clock.wallMs() };
  }

  submit(command: Command): void {
    this.#queue.push(command);
  }

  sendNext(): boolean {
    // Clean-ups go first, so that an attempt finds a key free that was released in the same tick.
    const batch = this.#queue.sort((a, b) => Number(b.operation.isCleanUp) - Number(a.operation.isCleanUp));
    this.#queue = [];
    for (const command of batch) {
      if (!command.confirmFor(0)) continue;
      command.sentTo(0);
      command.repliedBy(0, this.#node.run(command));
    }
    this.#node.announce();
    return false;
  }

  subscribe(channel: string, listener: Listener): void {
    this.#node.listeners.set(channel, listener);
    listener.onSubscribed();
  }

  close(): void {
    this.#queue = this.#queue.filter(({ operation }) => operation.isCleanUp);
    this.sendNext();
    this.#node.doubters.delete(this.#events.onDoubt);
  }

  admit(): void {}
  refuse(): void {}
  checkSubscription(): void {}
  register = async (): Promise<string[]> => [];
  slotOf = (): number => 0;
  check = (): boolean => false;
}
