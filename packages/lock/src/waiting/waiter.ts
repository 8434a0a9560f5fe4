import { AsyncResource } from 'node:async_hooks';
import type { Context } from '../protocol/context.ts';
import type { Grant } from '../protocol/grant.ts';
import { Attempt, type Miss, type Outcome } from '../protocol/issue.ts';
import { abandon } from '../protocol/release.ts';
import { BACK_OF_LINE } from '../protocol/ticket.ts';
import type { Round } from '../quorum/round.ts';
import type { Timer } from '../time/clock.ts';
import type { Entry, LinkedList } from '../toolkit/linked-list.ts';
import { onAbort } from '../toolkit/on-abort.ts';
import type { Job, Throttle } from '../toolkit/throttle.ts';
import type { Access, CheckedOptions } from '../values/options.ts';
import type { Line } from './line.ts';
import { type LocalQueue, type LocalQueues, type Queued, queueName } from './local-queues.ts';
import { type Occupant, Place } from './place.ts';
import { retriesAfterSplit } from './split-vote.ts';

const RECOVERY_MARGIN_MS = 5;

export interface WaiterHost {
  readonly context: Context;
  readonly line: Line;
  readonly queues: LocalQueues;
  /** Limits the attempts in flight, so that each has the nodes and the fence to itself soon enough. */
  readonly attempts: Throttle;
  readonly pending: LinkedList<Waiter>;
  overloaded(): Error;
}

/** How a wait ends. Exactly one of these is called. */
export interface Caller {
  onGrant(grant: Grant, arrivedAt: number): void;
  /** `round` is the last vote that was lost. */
  onBusy(round: Round | undefined): void;
  onError(error: unknown): void;
}

/** One call's way to a token: try, wait for its turn, try again, and try once more at the end of its wait. */
export class Waiter implements Occupant, Queued, Job {
  readonly keys: readonly string[];
  readonly arrivedAt: number;
  readonly #host: WaiterHost;
  readonly #options: CheckedOptions;
  readonly #caller: Caller;
  readonly #entry: Entry<Waiter>;
  readonly #waitEnd: number;
  readonly #stopListening: (() => void) | undefined;
  /** It is `throttled` while its attempt waits for room. */
  #state: 'waiting' | 'throttled' | 'trying' | 'done' = 'waiting';
  #queued: { queue: LocalQueue; entry: Entry<Queued> } | undefined;
  #throttled: Entry<Job> | undefined;
  #attempt: Attempt | undefined;
  #place: Place | undefined;
  #ticket: string | undefined;
  #timer: Timer | undefined;
  #isTurnOwed = false;
  /** Whether it has waited for the key, and not just for room. Attempts without a ticket share a batch's group. */
  #hasTicket = false;
  #splits = 0;
  #claims: AbortController | undefined;
  /** The caller's async context, kept once it waits: its turn comes in another's. */
  #asyncContext: AsyncResource | undefined;

  constructor(host: WaiterHost, keys: readonly string[], options: CheckedOptions, caller: Caller) {
    const { access, waitMs, signal } = options;
    this.keys = keys;
    this.arrivedAt = host.context.quorum.clock.nowMs();
    this.#host = host;
    this.#options = options;
    this.#caller = caller;
    this.#waitEnd = this.arrivedAt + waitMs;
    this.#stopListening = signal && onAbort(signal, () => this.cancel(signal.reason));
    this.#entry = host.pending.add(this);
    // A caller that will not wait asks the nodes itself: only they can tell busy from an outage.
    // Sharers do not keep each other out, so they queue only behind one that has been refused.
    if (waitMs > 0 && (access.kind === 'exclusive' || host.queues.has(queueName(keys, access))))
      this.#joinQueue();
    this.#hasTicket = !this.#isFront;
    if (this.#isFront) this.onTurn();
    else this.#beginWaiting();
  }

  get size(): number {
    return this.keys.length;
  }

  get isWaiting(): boolean {
    return this.#state === 'waiting';
  }

  get access(): Access {
    return this.#options.access;
  }

  get label(): string {
    return this.#options.label;
  }

  get ticket(): string {
    this.#ticket ??= this.#host.line.newTicket(this.arrivedAt);
    return this.#ticket;
  }

  callers(): number {
    return this.#queued?.queue.callers.size ?? 1;
  }

  onFront(): void {
    this.#place ??= new Place(this.#host.line, this);
  }

  onRefused(round: Round): void {
    if (this.#queued) this.#queued.queue.lastMiss = { type: 'busy', round };
  }

  onTurn(): void {
    if (this.#state === 'trying') this.#isTurnOwed = true;
    if (this.#state !== 'waiting') return;
    if (this.#host.attempts.tryStart(this.size)) {
      this.start();
      return;
    }
    this.#state = 'throttled';
    this.#throttled = this.#host.attempts.enqueue(this);
    this.#beginWaiting();
  }

  /** Begins an attempt, for which there is room. */
  start(): void {
    this.#throttled = undefined;
    this.#state = 'trying';
    this.#isTurnOwed = false;
    if (this.#asyncContext) this.#asyncContext.runInAsyncScope(this.#try, this);
    else this.#try();
  }

  cancel(reason: unknown): void {
    if (!this.#finish()) return;
    this.#attempt?.cancel();
    this.#caller.onError(reason);
    this.#claims?.abort(reason);
  }

  get #isFront(): boolean {
    return !this.#queued || this.#queued.queue.callers.first === this.#queued.entry;
  }

  async #try(): Promise<void> {
    const { context, attempts } = this.#host;
    const { clock, timeoutMs } = context.quorum;
    const deadline = Math.max(this.#waitEnd, clock.nowMs() + timeoutMs);
    // Fences get a signal of their own, or a caller's shared one would gather a listener for each claim.
    if (this.#stopListening && context.fences.length > 0) this.#claims ??= new AbortController();
    try {
      for (let isAgain = true; isAgain && this.#state === 'trying';) {
        const startedAt = clock.nowMs();
        this.#attempt = new Attempt(context, this.keys, this.#options);
        const ticket = this.#hasTicket ? this.ticket : BACK_OF_LINE;
        const outcome = await this.#attempt.issue(ticket, deadline, this.#claims?.signal ?? context.closing);
        this.#attempt = undefined;
        const isLast = outcome.type !== 'granted' && clock.nowMs() >= this.#waitEnd;
        isAgain = isLast && (await this.#pauseForRetry(outcome, startedAt, deadline));
        if (!isAgain) this.#onOutcome(outcome);
      }
    } catch (error) {
      this.cancel(error);
    }
    attempts.finish(this.size);
  }

  /** The wait is over, but the last attempt has until `deadline`. Resolves to whether to use that for another. */
  async #pauseForRetry(miss: Miss, startedAt: number, deadline: number): Promise<boolean> {
    const { quorum } = this.#host.context;
    const { clock } = quorum;
    if (miss.type === 'busy') {
      if (this.#place || !miss.round) return false;
      return retriesAfterSplit(quorum, miss.round, clock.nowMs() - startedAt, this.#splits++, deadline);
    }
    // The default wait is as long as the default recovery, and must not fail for beginning a moment before it.
    const pauseMs = (miss.recoveringMs ?? Infinity) + RECOVERY_MARGIN_MS;
    if (this.#options.waitMs === 0 || clock.nowMs() + pauseMs >= deadline) return false;
    await quorum.pauses.wait(pauseMs);
    return true;
  }

  #onOutcome(outcome: Outcome): void {
    if (outcome.type === 'granted') {
      this.#onGrant(outcome.grant);
      return;
    }
    if (this.#state === 'done') return;
    if (this.#host.context.quorum.clock.nowMs() >= this.#waitEnd) {
      this.#giveUp(outcome);
      return;
    }

    this.#state = 'waiting';
    const { queue } = this.#queued ?? this.#joinQueue();
    queue.lastMiss = outcome;
    this.#hasTicket = true;
    this.#beginWaiting();
    const hadPlace = this.#place !== undefined;
    if (this.#isFront) this.onFront();
    if (outcome.type === 'failed') this.#place?.stepAside();
    else if (this.#isTurnOwed) this.onTurn();
    else if (hadPlace) this.#place?.onBusy(outcome.round);
  }

  #onGrant(grant: Grant): void {
    // Nothing keeps out the sharers that came at about the same time, so they need not go one by one.
    const sharers =
      this.access.kind === 'shared' && this.#isFront ? this.#queued?.queue.callers.items() : undefined;
    if (!this.#finish()) {
      abandon(this.#host.context.quorum, grant.footprint);
      return;
    }
    this.#caller.onGrant(grant, this.arrivedAt);
    for (const sharer of sharers ?? []) if (sharer.isWaiting) sharer.onTurn();
  }

  #giveUp(miss: Miss): void {
    // After a split vote, the answer that the key is held stands unless a retry wins it.
    if (miss.type === 'failed' && this.#splits === 0) this.cancel(miss.error);
    else if (this.#finish()) this.#caller.onBusy(miss.type === 'busy' ? miss.round : undefined);
  }

  #joinQueue(): { queue: LocalQueue; entry: Entry<Queued> } {
    const queue = this.#host.queues.open(queueName(this.keys, this.access));
    this.#queued = { queue, entry: queue.callers.add(this) };
    return this.#queued;
  }

  #beginWaiting(): void {
    if (this.#asyncContext) return;
    this.#asyncContext = new AsyncResource('FencedRedlockWait');
    this.#onTimer();
  }

  #onTimer(): void {
    const { quorum } = this.#host.context;
    const lateMs = quorum.clock.nowMs() - this.#waitEnd;
    // The last attempt says why the wait failed, which a caller queued behind another cannot know.
    if (lateMs >= 0 && this.isWaiting) this.onTurn();
    if (lateMs >= 0 && this.#state !== 'throttled') return;

    // With no room for that attempt, the last answer has to do. Without one, it gets a while to find room.
    const lastMiss = this.#queued?.queue.lastMiss;
    if (lateMs >= 0 && lastMiss) {
      this.#giveUp(lastMiss);
      return;
    }
    if (lateMs >= quorum.timeoutMs) {
      this.cancel(this.#host.overloaded());
      return;
    }
    this.#timer = quorum.clock.after(lateMs < 0 ? -lateMs : quorum.timeoutMs - lateMs, () => this.#onTimer());
  }

  /** Returns false if it had finished already. */
  #finish(): boolean {
    if (this.#state === 'done') return false;
    this.#state = 'done';
    this.#timer?.cancel();
    this.#stopListening?.();
    this.#place?.end();
    if (this.#throttled) this.#host.attempts.withdraw(this.#throttled);
    this.#host.pending.remove(this.#entry);
    if (this.#queued) this.#host.queues.leave(this.#queued.queue, this.#queued.entry);
    return true;
  }
}
