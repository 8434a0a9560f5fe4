import type { Command } from './command.ts';

/** What a node says about itself. */
export interface NodeReport {
  /** The same through every connection to one server. */
  readonly serverId: string;
  /** Changes when the server restarts or a replica takes over. Undefined where `INFO` is forbidden. */
  readonly process: string | undefined;
  /** In a Cluster, the processes of the masters that this locker has met. */
  readonly masters: readonly string[] | undefined;
  /** The mark as it is stored; see `quorum/mark.ts`. */
  readonly mark: string | null;
  readonly timeMs: number;
  /** A member of a Cluster that was given as a server of its own. */
  readonly isLoneMember: boolean;
}

/** The state in which a node may vote. A command that finds it in any other does not run. */
export interface Admission {
  readonly mark: string;
  /** The part of the mark that stays the same until the node forgets. */
  readonly markId: string;
  readonly process: string | undefined;
  /** On the node's clock. Until then it grants nothing new. */
  readonly recoveryEndsAtMs: number;
  /** The same for each master of a Cluster, by process. */
  readonly masters: Readonly<Record<string, number>>;
}

export interface StoreEvents {
  /** The node may not be as it was admitted. It runs nothing until it is admitted again. */
  onDoubt(): void;
  /** Asks for `flush` at the end of this tick. */
  requestFlush(): void;
}

export interface Listener {
  onMessage(message: string): void;
  /** Messages from before this may have been missed. */
  onSubscribed(): void;
}

/** One node's operations. Everything above this knows nothing of Lua or of Redis clients. */
export interface NodeStore {
  /** Names the node in errors, so it holds no credentials. */
  readonly address: string;
  /** Added to the monotonic clock, this gives the node's time. Undefined until the node has answered. */
  readonly clockOffsetMs: number | undefined;

  /** Comes first. `index` is the node's place in the locker's list, under which it answers commands. */
  open(index: number, events: StoreEvents): void;
  /** With `change`, first replaces the mark if it is still `from`. Failures also fail the waiting commands. */
  probe(change?: { from: string | null; to: string }): Promise<NodeReport>;
  admit(admission: Admission): void;
  /** Keeps one text under `name` for a while, or removes it, and gives the texts under all names. */
  register(name: string, text: string | null, lifeMs: number): Promise<string[]>;

  /** Keys that are in different slots cannot be in one command. */
  slotOf(key: string): number;
  /** Queues a command, which is answered exactly as `Command` describes. */
  submit(command: Command): void;
  /** Sends one batch of what has been submitted. Returns whether there may be another to send. */
  sendNext(): boolean;
  /** Called every few milliseconds, to notice silence. Returns whether anything is outstanding. */
  check(elapsedMs: number): boolean;
  /** Answers every command with the error from now on, because the configuration is unsafe. */
  refuse(error: Error): void;

  /** Listens until `close`. Never fails: waiters also poll. */
  subscribe(channel: string, listener: Listener): void;
  /** Called now and then while messages are expected, so that a silent subscription is replaced. */
  checkSubscription(): void;
  close(): void;
}
