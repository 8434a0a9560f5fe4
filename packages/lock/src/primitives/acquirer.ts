import { acquires, acquiring } from '../diagnostics.ts';
import { LockBusyError, LockerClosedError, OverloadedError } from '../errors.ts';
import type { Hold } from '../hold/hold.ts';
import { Leases } from '../hold/leases.ts';
import { Reentry } from '../hold/reentry.ts';
import type { Section } from '../hold/section.ts';
import type { Token } from '../hold/token.ts';
import type { Context } from '../protocol/context.ts';
import { checkLockable, holderIn } from '../protocol/failures.ts';
import { LinkedList } from '../toolkit/linked-list.ts';
import { onAbort } from '../toolkit/on-abort.ts';
import { Throttle } from '../toolkit/throttle.ts';
import { type CheckedOptions, modeOf } from '../values/options.ts';
import { readHolder } from '../values/owner.ts';
import { Line } from '../waiting/line.ts';
import { LocalQueues, queueName } from '../waiting/local-queues.ts';
import { Waiter, type WaiterHost } from '../waiting/waiter.ts';

const MAX_PENDING = 100_000;
/** Counted in keys. The nodes and a fence answer this many well within a timeout. */
const MAX_ATTEMPTS = 512;

export type Work<T> = (token: Token) => T | PromiseLike<T>;

/** What the caller does with the lock, and what it gets if there is none to be had. */
export type Purpose = 'acquire' | 'try' | 'work';

/** The one way to a hold, for exclusive locks, shared ones and semaphores alike. */
export class Acquirer implements WaiterHost {
  readonly context: Context;
  readonly line: Line;
  readonly queues = new LocalQueues();
  readonly attempts = new Throttle(MAX_ATTEMPTS);
  readonly pending = new LinkedList<Waiter>();
  readonly leases: Leases;
  readonly reentry: Reentry | undefined;
  #overload: { error: OverloadedError; tick: number } | undefined;

  constructor(context: Context, isReentrant: boolean) {
    this.context = context;
    this.line = new Line(context);
    this.leases = new Leases(context, (keys, access) => this.queues.onVacated(queueName(keys, access)));
    this.reentry = isReentrant ? new Reentry() : undefined;
  }

  /** Resolves to null only for the purpose `try`. */
  acquire(keys: readonly string[], options: CheckedOptions, purpose: Purpose): Promise<Hold | null> {
    if (!acquiring.hasSubscribers) return this.#acquire(keys, options, purpose);
    let hold: Hold | null = null;
    const traced = async () => {
      hold = await this.#acquire(keys, options, purpose);
      return hold?.token ?? null;
    };
    return Promise.resolve(acquiring.tracePromise(traced, { keys, mode: modeOf(options.access) })).then(
      () => hold,
    );
  }

  /** Runs `work` and then releases. The outcome is `work`'s alone: committed work must not look failed. */
  async during<T>(keys: readonly string[], options: CheckedOptions, work: Work<T>): Promise<T> {
    const hold = (await this.acquire(keys, options, 'work')) as Hold;
    const { signal } = options;
    if (signal?.aborted) hold.interrupt(signal.reason);
    const stopListening = signal && onAbort(signal, () => hold.interrupt(signal.reason));
    try {
      return await (this.reentry ? this.reentry.run(hold, work) : work(hold.token));
    } finally {
      stopListening?.();
      await hold.release();
    }
  }

  /** Calls that are shed together share an error. Making thousands would block the calls that are not. */
  overloaded(): OverloadedError {
    const { tick } = this.context.quorum;
    if (this.#overload?.tick !== tick)
      this.#overload = { error: new OverloadedError(this.pending.size), tick };
    return this.#overload.error;
  }

  async close(): Promise<void> {
    // Last first, so that nobody comes to the front of a queue only to be cancelled.
    for (const waiter of this.pending.items().reverse()) waiter.cancel(new LockerClosedError());
    this.line.close();
    await this.leases.close();
  }

  #acquire(keys: readonly string[], options: CheckedOptions, purpose: Purpose): Promise<Hold | null> {
    return new Promise((resolve, reject) => {
      const { context } = this;
      options.signal?.throwIfAborted();
      // Work that a closing locker is waiting for may still enter its own lock.
      const section = this.reentry?.toEnter(keys, options.access);
      if (section) return resolve(this.#enter(section, keys, options, purpose));
      if (context.closing.aborted) throw new LockerClosedError();
      if (this.pending.size >= MAX_PENDING) throw this.overloaded();
      checkLockable(context, keys);

      new Waiter(this, keys, options, {
        onGrant: (grant, arrivedAt) => {
          const lease = this.leases.open(grant, options);
          lease.hasWork = purpose === 'work';
          if (acquires.hasSubscribers) {
            acquires.publish({ token: lease.token, waitedMs: context.quorum.clock.nowMs() - arrivedAt });
          }
          resolve(lease);
        },
        onBusy: (round) =>
          purpose === 'try'
            ? resolve(null)
            : reject(new LockBusyError(keys, options.waitMs, holderIn(context, round))),
        onError: reject,
      });
    });
  }

  async #enter(section: Section, keys: readonly string[], options: CheckedOptions, purpose: Purpose) {
    const turn = await section.enter(options, purpose === 'work', this.context.quorum.clock);
    if (turn || purpose === 'try') return turn ?? null;
    const { owner, label } = readHolder(section.hold.token.owner);
    throw new LockBusyError(keys, options.waitMs, { owner, label, isThisLocker: true });
  }
}
