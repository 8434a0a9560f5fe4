import { type Answer, type Clock, type Command, type Listener, readHolder } from '#lock/internal';
import { HANDLERS } from './handlers.ts';
import { KeyState } from './key-state.ts';

/** What a Redis node would keep, for all the lockers of one kit. */
export class MemoryNode {
  readonly clock: Clock;
  mark: string | null = null;
  /** By channel. */
  readonly listeners = new Map<string, Listener>();
  /** One for each open locker, which makes it read the mark again. */
  readonly doubters = new Set<() => void>();
  readonly #keys = new Map<string, KeyState>();
  readonly #touched = new Set<KeyState>();

  constructor(clock: Clock) {
    this.clock = clock;
  }

  run({ operation, footprint, args }: Command): Answer {
    const keys = footprint.keys.map((name) => this.#open(name));
    const call = { id: footprint.id, key: keys[0] as KeyState, keys, nowMs: this.clock.nowMs() };
    return HANDLERS[operation.name as keyof typeof HANDLERS](call, args as never);
  }

  /** Wakes the waiters and watchers that the commands since the last call concern. */
  announce(): void {
    const tickets = new Set([...this.#touched].flatMap((key) => key.announce()));
    this.#touched.clear();
    // As on a real node, the message comes after the replies have been acted on.
    if (tickets.size === 0) return;
    this.clock.soon(() => {
      for (const ticket of tickets)
        this.listeners.get(ticket.slice(ticket.indexOf('@') + 1))?.onMessage(ticket);
    });
  }

  /** Removes the key's holds, or only those of `owner`, and has every locker check its leases. */
  expire(name: string, owner: string | undefined): boolean {
    const key = this.#open(name);
    const holders = [...key.holds.keys()].filter(
      (one) => owner === undefined || readHolder(one).owner === owner,
    );
    if (holders.length === 0) return false;
    for (const holder of holders) key.remove(holder);

    // This is how a forced release is made known.
    const mark = JSON.parse(this.mark as string);
    this.mark = JSON.stringify({ ...mark, breaks: (mark.breaks ?? 0) + 1 });
    for (const doubt of this.doubters) doubt();
    this.announce();
    return true;
  }

  expireAll(): void {
    for (const name of this.#keys.keys()) this.expire(name, undefined);
  }

  /** A value above `above` and above each of the key's tokens so far, which no holder will be given. */
  reserveToken(name: string, above: number): number {
    const key = this.#open(name);
    key.counter = Math.max(key.counter, above) + 1;
    return key.counter;
  }

  #open(name: string): KeyState {
    const key = this.#keys.get(name) ?? new KeyState(this.clock);
    this.#keys.set(name, key);
    this.#touched.add(key);
    return key;
  }
}
