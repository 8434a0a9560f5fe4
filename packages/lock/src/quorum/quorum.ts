import { LockerClosedError } from '../errors.ts';
import { Command, Footprint } from '../store/command.ts';
import type { NodeStore } from '../store/node-store.ts';
import type { Operation } from '../store/operations.ts';
import type { Clock } from '../time/clock.ts';
import { Pauses } from '../time/pauses.ts';
import { Watchdog } from '../time/watchdog.ts';
import { LinkedList } from '../toolkit/linked-list.ts';
import { Round, type RoundHost, type RoundOptions } from './round.ts';
import { majorityOf } from './tally.ts';

/** A command that nobody waits for, and that some nodes can do without. */
class PartialCommand extends Command {
  readonly #isNeedless: (node: number) => boolean;

  constructor(
    operation: Operation,
    footprint: Footprint,
    args: object,
    isNeedless: (node: number) => boolean,
  ) {
    super(operation, footprint, args);
    this.#isNeedless = isNeedless;
  }

  protected override isNeedless(node: number): boolean {
    return this.#isNeedless(node);
  }
}

/** Puts commands to all nodes, one tick's worth at a time, and ends each round by its deadline. */
export class Quorum implements RoundHost {
  readonly stores: readonly NodeStore[];
  readonly size: number;
  readonly majority: number;
  readonly clock: Clock;
  readonly pauses: Pauses;
  readonly timeoutMs: number;
  readonly open = new LinkedList<Round>();
  /** Counts flushes. Commands that are made between two of them share a batch. */
  tick = 0;
  isClosed = false;
  readonly #watchdog: Watchdog;
  #isFlushDue = false;
  /** No open round is due before this, so there is no need to look at them all until then. */
  #firstDeadline = Infinity;

  constructor(stores: readonly NodeStore[], clock: Clock, timeoutMs: number) {
    this.stores = stores;
    this.size = stores.length;
    this.majority = majorityOf(this.size);
    this.clock = clock;
    this.pauses = new Pauses(clock);
    this.timeoutMs = timeoutMs;
    this.#watchdog = new Watchdog(clock, (elapsedMs) => this.#check(elapsedMs));
  }

  /** All the time so far for which this process was blocked while it was waiting for the nodes. */
  get blockedMs(): number {
    return this.#watchdog.blockedMs;
  }

  footprint(keys: readonly string[], id: string, isShared: boolean): Footprint {
    return new Footprint(keys, id, isShared, new Array(this.size).fill(0));
  }

  /** Starts a round. */
  ask<Args extends object>(
    operation: Operation<Args>,
    footprint: Footprint,
    args: Args,
    limitMs: number,
    options?: RoundOptions<Args>,
  ): Round {
    const round = new Round(this, operation, footprint, args, this.#watchdog.nowMs + limitMs, options);
    this.#firstDeadline = Math.min(this.#firstDeadline, round.deadline);
    if (this.isClosed) round.abort(new LockerClosedError());
    else this.#submit(round, options?.known);
    return round;
  }

  /** Sends a command that nobody waits for. `isNeedless` is asked for each node just before sending. */
  tell<Args extends object>(
    operation: Operation<Args>,
    footprint: Footprint,
    args: Args,
    isNeedless?: (node: number) => boolean,
  ): void {
    if (this.isClosed) return;
    this.#submit(
      isNeedless
        ? new PartialCommand(operation, footprint, args, isNeedless)
        : new Command(operation, footprint, args),
    );
  }

  readonly requestFlush = (): void => {
    if (this.#isFlushDue) return;
    this.#isFlushDue = true;
    if (!this.isClosed) this.#watchdog.start();
    // Later than a microtask, so that callers woken by different sockets share a batch.
    this.clock.soon(this.#onFlushDue);
  };

  /** Sends what has been asked so far without waiting for the end of the tick. */
  flush(): void {
    this.tick++;
    if (this.isClosed) return;
    // In turns, so that every node can start on a batch while the next is made, and each is encoded once.
    for (let hasMore = true; hasMore;) {
      hasMore = false;
      for (const store of this.stores) hasMore = store.sendNext() || hasMore;
    }
    this.#watchdog.start();
  }

  close(): void {
    this.isClosed = true;
    this.#watchdog.stop();
    this.pauses.endAll();
    for (const store of this.stores) store.close();
    for (const round of this.open.items()) round.abort(new LockerClosedError());
  }

  readonly #onFlushDue = (): void => {
    this.#isFlushDue = false;
    this.flush();
  };

  #submit(command: Command, known?: RoundOptions<object>['known']): void {
    for (let node = 0; node < this.size; node++) {
      const answer = known?.[node];
      if (answer === undefined) (this.stores[node] as NodeStore).submit(command);
      else command.answer(node, answer);
    }
    this.requestFlush();
  }

  #check(elapsedMs: number): boolean {
    let isWaiting = false;
    for (const store of this.stores) isWaiting = store.check(elapsedMs) || isWaiting;
    if (this.#firstDeadline < this.#watchdog.nowMs) this.#endOverdueRounds();
    return isWaiting || this.open.size > 0;
  }

  #endOverdueRounds(): void {
    const now = this.#watchdog.nowMs;
    this.#firstDeadline = Infinity;
    for (const round of this.open.items()) {
      if (round.deadline < now) round.abort(new Error('no reply by the deadline'));
      else this.#firstDeadline = Math.min(this.#firstDeadline, round.deadline);
    }
  }
}
