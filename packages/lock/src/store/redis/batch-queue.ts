import { Fifo } from '../../toolkit/fifo.ts';
import { type Failed, failed, GRANTED } from '../answer.ts';
import type { Command } from '../command.ts';
import { PRIORITIES } from '../operations.ts';
import { type Decoded, MAX_BATCH_SIZE, sizeOf } from './codec.ts';
import type { Link } from './link.ts';
import type { OwnKeys } from './own-keys.ts';
import type { Retries } from './retries.ts';

export interface BatchQueueHost {
  readonly index: number;
  readonly link: Link;
  readonly retries: Retries;
  readonly timeoutMs: number;
  /** Why the whole node cannot be used, if that is known. */
  readonly fault: Failed | undefined;
  /** Asks for `queue.sendNext()` at the end of this tick. */
  schedule(queue: BatchQueue): void;
}

const LATE = failed(new Error('the request arrived too late'));

/** The commands for one server, or one slot, sent in batches. Those of one priority keep their order. */
export class BatchQueue {
  readonly #host: BatchQueueHost;
  readonly #ownKeys: OwnKeys;
  readonly #maxInFlight: number;
  /** By priority. */
  readonly #unsent = PRIORITIES.map(() => new Fifo<Command>());
  #inFlight: Command[][] = [];
  /** Commands to send again, ahead of the rest, once the calls behind them have come back too. */
  #again: Command[] = [];
  #quietMs = 0;
  #silence: Failed | undefined;

  constructor(host: BatchQueueHost, ownKeys: OwnKeys) {
    this.#host = host;
    this.#ownKeys = ownKeys;
    // A Cluster client redirects and retries each call by itself, so two in flight could swap.
    this.#maxInFlight = host.link.driver.topology === 'cluster' ? 1 : 16;
  }

  /** Whether it can be dropped without losing anything. */
  get isIdle(): boolean {
    return !this.#hasWork && !this.#silence;
  }

  get isSilent(): boolean {
    return this.#silence !== undefined;
  }

  /** Whether `check` has anything to watch. */
  get isWaiting(): boolean {
    return this.#hasWork && !this.#fault;
  }

  /** The most urgent of the queues that have commands. */
  get #next(): Fifo<Command> | undefined {
    for (const queue of this.#unsent) if (queue.size > 0) return queue;
    return undefined;
  }

  get #canSend(): boolean {
    return this.#next !== undefined && this.#inFlight.length < this.#maxInFlight;
  }

  get #hasWork(): boolean {
    return this.#inFlight.length + this.#again.length > 0 || this.#next !== undefined;
  }

  get #fault(): Failed | undefined {
    return this.#host.fault ?? this.#silence;
  }

  submit(command: Command): void {
    const fault = this.#fault;
    if (fault && !this.#keepDespite(fault, command)) return;
    this.#enqueue(command);
    this.#host.schedule(this);
  }

  /** Sends one batch, if it can. Returns whether another could follow. */
  sendNext(): boolean {
    if (!this.#host.link.isReady || this.#silence) return false;
    if (this.#again.length > 0) {
      if (this.#inFlight.length > 0) return false;
      this.#requeue(() => true);
    }
    if (this.#canSend) this.#sendBatch();
    return this.#canSend;
  }

  /**
   * Sends every clean-up that has not been answered, without waiting for anything, and keeps them all the same.
   * It is for a locker that is closing, and for a silent node, which may still be hearing us.
   */
  offerCleanUps(): void {
    const { link, index } = this.#host;
    if (!link.driver.isReady()) return;
    const unsent = this.takeUnsent();
    for (const command of unsent) this.#enqueue(command);
    let batch: Command[] = [];
    let size = 0;
    for (const command of [...this.#inFlight.flat(), ...unsent]) {
      if (!command.operation.isCleanUp || !command.confirmFor(index)) continue;
      size += sizeOf(command, batch.at(-1));
      batch.push(command);
      if (size < MAX_BATCH_SIZE) continue;
      link.runUnheard(batch, index, this.#ownKeys);
      [batch, size] = [[], 0];
    }
    if (batch.length > 0) link.runUnheard(batch, index, this.#ownKeys);
  }

  /** Called every few milliseconds while `isWaiting`. */
  check(elapsedMs: number): void {
    const { link, timeoutMs, index } = this.#host;
    if (this.#quietMs >= timeoutMs) {
      const problem = link.driver.isReady() ? 'no reply' : 'no connection';
      this.#silence = failed(link.health.failed(new Error(`${problem} for ${timeoutMs} ms`)));
      // The calls in flight are given up, so that their clean-ups go out on the next connection.
      this.takeBackInFlight();
      this.fail(this.#silence);
      link.driver.replace();
    } else if (this.#quietMs > 0 && this.#again.length === 0) {
      this.#requeue((command) => command.confirmFor(index));
    }
    this.#quietMs += elapsedMs;
  }

  /** Answers everything outstanding with `fault`. Clean-ups stay queued for the node's return. */
  fail(fault: Failed): void {
    for (const command of this.#inFlight.flat()) command.answer(this.#host.index, fault);
    this.#requeue((command) => this.#keepDespite(fault, command));
  }

  /** The node has shown a sign of life. */
  resume(): void {
    this.#quietMs = 0;
    this.#silence = undefined;
    this.#host.schedule(this);
  }

  takeUnsent(): Command[] {
    return [...this.#again.splice(0), ...this.#unsent.flatMap((queue) => queue.takeAll())];
  }

  /** Stops waiting for the calls in flight. Their commands are sent again. */
  takeBackInFlight(): void {
    this.#again.unshift(...this.#inFlight.splice(0).flat());
  }

  #enqueue(command: Command): void {
    this.#unsent[PRIORITIES.indexOf(command.operation.priority)]?.push(command);
  }

  #requeue(isKept: (command: Command) => boolean): void {
    for (const command of this.takeUnsent()) if (isKept(command)) this.#enqueue(command);
  }

  #sendBatch(): void {
    const batch = this.#takeBatch();
    if (batch.length === 0) return;
    this.#inFlight.push(batch);
    this.#host.link.run(batch, this.#host.index, this.#ownKeys, {
      onReply: (reply) => this.#settle(batch) && this.#onReply(batch, reply),
      onRepeat: () => this.#settle(batch) && this.#again.push(...batch),
      onError: (error) => this.#settle(batch) && this.#onError(batch, failed(error)),
    });
  }

  #takeBatch(): Command[] {
    const { index } = this.#host;
    const cleanUps: Command[] = [];
    const others: Command[] = [];
    for (let size = 0, source = this.#next; source; source = this.#next) {
      const command = source.first as Command;
      const list = command.operation.isCleanUp ? cleanUps : others;
      const added = sizeOf(command, list.at(-1));
      if (size > 0 && size + added > MAX_BATCH_SIZE) break;
      source.dropFirst();
      if (!command.confirmFor(index)) continue;
      size += added;
      command.sentTo(index);
      list.push(command);
    }
    // Clean-ups go first: that frees keys for the rest, and nothing that they undo is still wanted.
    return cleanUps.length === 0 ? others : cleanUps.concat(others);
  }

  /** Returns false for a batch that had been given up. */
  #settle(batch: Command[]): boolean {
    const position = this.#inFlight.indexOf(batch);
    if (position < 0) return false;
    this.#inFlight.splice(position, 1);
    this.resume();
    return true;
  }

  #onReply(batch: Command[], { answers }: Decoded): void {
    const { index, retries } = this.#host;
    for (let i = 0; i < batch.length; i++) {
      const command = batch[i] as Command;
      const answer = answers[i] ?? GRANTED;
      if (answer.type === 'changed') this.#again.push(command);
      else if (answer.type === 'late') {
        // If its caller is still there, the node's clock may have jumped, and is now known.
        if (command.isOpen) this.#again.push(command);
        else command.answer(index, LATE);
      } else {
        if (answer.type === 'failed' && command.operation.isCleanUp) retries.keep(command);
        command.repliedBy(index, answer);
      }
    }
  }

  #onError(batch: Command[], fault: Failed): void {
    const isConnectionLost = !this.#host.link.isReady;
    for (const command of batch) {
      if (!this.#keepDespite(fault, command)) continue;
      if (isConnectionLost) this.#again.push(command);
      else this.#host.retries.keep(command);
    }
  }

  #keepDespite(fault: Failed, command: Command): boolean {
    command.answer(this.#host.index, fault);
    return command.operation.isCleanUp && command.confirmFor(this.#host.index);
  }
}
