import type { Listener } from '../node-store.ts';

export type Topology = 'server' | 'sentinel' | 'cluster';

type Strings = readonly string[];

/** node-redis 5 can lose its place when a socket closes, and then gives each call the next call's reply. */
export const MISMATCH = 'the Redis client returned the reply to another call';

/** What drivers and clients both do. A call may be lost, repeated, delayed or given the wrong reply. */
export interface ScriptRunner {
  /** Names the node in errors, so it holds no credentials. */
  readonly address: string;
  readonly topology: Topology;
  /** What the client itself puts before every key. */
  readonly keyPrefix: string;
  /** Whether a call would be sent now, not buffered. */
  isReady(): boolean;
  eval(script: string, keys: Strings, args: Strings): Promise<unknown>;
  /** Must not reload a missing script: the client's own retry reorders calls. */
  evalSha(sha: string, keys: Strings, args: Strings): Promise<unknown>;
  /** Holds calls back until the function that it returns is called, and then writes them together. */
  cork?(): () => void;
  info(section: string): Promise<unknown>;
  /** One slot of each master of a Cluster. */
  masterSlots(): number[];
}

/** The way to one node, over whichever connection works. */
export interface Driver extends ScriptRunner {
  /** Reports each time that a connection is made or fails, until `close`. */
  watch(onReady: () => void, onError: (error: unknown) => void): void;
  /** Moves to a new connection, because this one is silent or leads to a demoted master. */
  replace(): void;
  subscribe(channel: string, listener: Listener): void;
  checkSubscription(): void;
  /** Closes the connections that the driver opened, and no others. */
  close(): void;
}
