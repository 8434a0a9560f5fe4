import type { ScriptRunner } from '../driver.ts';

export interface ClientEvents {
  onReady(): void;
  onError(error: unknown): void;
  /** Its owner has closed it. */
  onEnd(): void;
}

/** What one sentinel says about the master: the fields of `SENTINEL MASTER`. */
export type SentinelAnswer = Record<string, string | undefined>;

/** Connections of our own to a group's sentinels. */
export interface Sentinels {
  /** One call for each sentinel. */
  ask(): Promise<SentinelAnswer>[];
  close(): void;
}

/** One client object of ioredis or node-redis. */
export interface Client extends ScriptRunner {
  /** Whether its owner has closed it, or has yet to open it. */
  isClosed(): boolean;
  /** Whether a call would now wait in a queue that the client's owner must wait for in order to close it. */
  wouldQueue(): boolean;
  /** This also connects a client that connects only when it is first used. */
  watch(events: ClientEvents): void;
  /** A client of our own with the same settings, which connects by itself. It may be in another database. */
  duplicate(): Client;
  /** A duplicate that can carry locks, as it is in this client's database. Undefined if that cannot be told. */
  replacement(): Client | undefined;
  subscribe(channel: string, onMessage: (message: string) => void): Promise<unknown>;
  /** A round trip on a connection that has subscribed. */
  ping(channel: string): Promise<unknown>;
  /** Only where the client does not follow a failover by itself. */
  openSentinels?(): Sentinels;
  /** Removes our listeners, and disconnects the client if it is our own. */
  close(): void;
}

/** The part of `EventEmitter` that both libraries share. */
export interface Emitter {
  on(event: string, listener: (...args: unknown[]) => void): unknown;
  off(event: string, listener: (...args: unknown[]) => void): unknown;
}

/** Adds listeners, and returns the function that removes them. */
export function listen(emitter: Emitter, listeners: Record<string, (value: unknown) => void>): () => void {
  const entries = Object.entries(listeners);
  for (const [event, listener] of entries) emitter.on(event, listener);
  return () => {
    for (const [event, listener] of entries) emitter.off(event, listener);
  };
}

/** The first slot of each master, given each slot's master. */
export function firstSlots<Slot>(slots: readonly Slot[], masterOf: (slot: Slot) => unknown): number[] {
  const first = new Map<unknown, number>();
  slots.forEach((slot, index) => {
    const master = slot && masterOf(slot);
    if (master && !first.has(master)) first.set(master, index);
  });
  return [...first.values()];
}

export const ignore = (): void => {};
