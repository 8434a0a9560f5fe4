import { losses, releases } from '../diagnostics.ts';
import { LockLostError, type LossReason } from '../errors.ts';
import { Extender } from '../protocol/extend.ts';
import { outageError } from '../protocol/failures.ts';
import { type Grant, momentNow } from '../protocol/grant.ts';
import { abandon, release } from '../protocol/release.ts';
import type { Round } from '../quorum/round.ts';
import type { Alarm, Sleeper } from '../time/alarms.ts';
import { nextRenewal, renewalDue, ttlToReach, validUntil } from '../time/validity.ts';
import type { Entry } from '../toolkit/linked-list.ts';
import { type CheckedOptions, checkDuration } from '../values/options.ts';
import type { Hold } from './hold.ts';
import { MinimumHold } from './minimum-hold.ts';
import { TokenHandle } from './token.ts';
import { type Kept, type LeaseHost, Upkeep } from './upkeep.ts';

/** Timers are whole milliseconds, so a lease ends up to this much early rather than late. */
const EARLY_MS = 2;

const isGranted = (round: Round): boolean => round.isGranted;

/** One lease, from its grant to its end. It has no alarm and no `AbortController` until it needs them. */
export class Lease implements Hold, Kept, Sleeper {
  readonly token: TokenHandle;
  hasWork = false;
  readonly #host: LeaseHost;
  readonly #entry: Entry<Kept>;
  readonly #options: CheckedOptions;
  readonly #extender: Extender;
  readonly #upkeep: Upkeep;
  /** These are on the monotonic clock. */
  readonly #startedAt: number;
  #expiry: number;
  /** What that clock had skipped when the nodes last confirmed the lease. Any more comes off the lease. */
  #skippedMs: number;
  #mayRenew: boolean;
  /** Whether `#expiry` is as far as `maxHoldMs` allows. */
  #isAtMaxHold: boolean;
  /** The latest renewal, until one succeeds. It is the cause if the lease expires. */
  #unconfirmed: Round | undefined;
  #end: { reason: LossReason; cause?: Error | undefined } | undefined;
  #controller: AbortController | undefined;
  #alarm: Alarm | undefined;
  #isRenewalPlanned = false;

  constructor(host: LeaseHost, grant: Grant, options: CheckedOptions) {
    this.token = new TokenHandle(grant.token, this);
    this.#host = host;
    this.#entry = host.keep(this);
    this.#options = options;
    this.#extender = new Extender(host.context, grant, Math.max(options.ttlMs, options.minHoldMs));
    this.#upkeep = new Upkeep(grant.asked.changes);
    this.#startedAt = grant.asked.at;
    this.#expiry = validUntil(grant.asked.at, options.ttlMs);
    this.#skippedMs = grant.asked.skippedMs;
    this.#mayRenew = options.autoExtend;
    this.#isAtMaxHold = options.ttlMs >= options.maxHoldMs;
    if (options.autoExtend) this.#planRenewal();
  }

  get signal(): AbortSignal {
    const { signal } = this.#controllerNow();
    this.#leftMs();
    return signal;
  }

  get remainingMs(): number {
    return Math.max(0, Math.floor(this.#leftMs() - EARLY_MS));
  }

  /** Why it has ended, if it has. */
  get endReason(): LossReason | undefined {
    this.#leftMs();
    return this.#end?.reason;
  }

  async extend(ttlMs: number = this.#options.ttlMs): Promise<void> {
    checkDuration('ttlMs', ttlMs);
    if (!this.#isLive()) throw this.lossError();
    const round = await this.#ask(ttlMs);
    if (this.#end) throw this.lossError();
    if (!round.isGranted) throw outageError(this.#host.context, round);
  }

  release(): Promise<boolean> {
    return this.#letGo('released');
  }

  interrupt(reason: unknown): void {
    this.#controllerNow().abort(reason);
  }

  /** Work under the lease is told to stop, and has until the lease's end to do so. Any other is released. */
  close(): void {
    if (!this.hasWork || !this.#isLive()) return void this.#letGo('closed');
    this.#mayRenew = false;
    this.interrupt(new LockLostError(this.token.keys, 'closed'));
    this.#planRenewal();
  }

  /** A fence has refused this token, so no write under it can succeed. */
  onRefused({ owner, value }: { owner: string; value: number }, error: Error): void {
    if (owner === this.token.owner && value === this.token.value && this.#isLive())
      this.#lose('refused', error);
  }

  maintain(now: number): void {
    if (!this.#isLive(now)) return;
    const { membership, time } = this.#host.context;
    const hasSkipped = time.wall.skippedMs(now) > this.#skippedMs;
    if (hasSkipped) this.#upkeep.hurry();
    this.#upkeep.run(now, membership.changes, hasSkipped ? 'lacking' : this.#extender.turnout(), () =>
      this.#ask(0),
    );
  }

  onAlarm(): void {
    const isRenewalDue = this.#isRenewalPlanned;
    this.#alarm = undefined;
    this.#isRenewalPlanned = false;
    if (!this.#isLive(this.#now() + EARLY_MS)) return;
    if (isRenewalDue) this.#renew();
    this.#setAlarm(this.#expiry);
  }

  lossError(): LockLostError {
    return new LockLostError(this.token.keys, this.#end?.reason ?? 'expired', this.#end?.cause);
  }

  #now(): number {
    return this.#host.context.quorum.clock.nowMs();
  }

  /** Ends the lease if its time has run out, which a blocked event loop keeps the alarm from seeing. */
  #isLive(now = this.#now()): boolean {
    if (!this.#end && now >= this.#expiry) this.#expire();
    return !this.#end;
  }

  /** The time left by both clocks. While only the wall clock says that there is none, the nodes are asked. */
  #leftMs(now = this.#now()): number {
    if (!this.#isLive(now)) return 0;
    const skippedMs = this.#host.context.time.wall.skippedMs(now) - this.#skippedMs;
    if (skippedMs > 0) this.maintain(now);
    return this.#expiry - now - skippedMs;
  }

  /** Asks that the lease last `ttlMs` from now. With 0, it only has the nodes confirm what is left. */
  async #ask(ttlMs: number): Promise<Round> {
    const { context } = this.#host;
    const { maxHoldMs, minHoldMs } = this.#options;
    const asked = momentNow(context);
    const allowedMs = Math.max(1, Math.floor(this.#startedAt + maxHoldMs - asked.at));
    const askedMs = Math.min(ttlMs, allowedMs);
    // A node that takes the keys anew must keep them for as long as the holder is counting on.
    const fullMs = Math.max(
      askedMs,
      ttlToReach(asked.at, this.#expiry),
      Math.ceil(this.#startedAt + minHoldMs - asked.at),
    );
    const leftMs = this.#expiry - asked.at - (asked.skippedMs - this.#skippedMs);
    const limitMs = leftMs > 0 ? leftMs : context.quorum.timeoutMs;
    const isSure = () => this.#isLive() && context.time.wall.skippedMs() === asked.skippedMs;
    const askedExpiry = Math.max(this.#expiry, validUntil(asked.at, askedMs));
    const round = this.#extender.extend(asked, fullMs, limitMs, isSure);
    this.#unconfirmed = round;
    await round.over;

    // A confirmation that comes after the expiry does not bring the lease back.
    if (!this.#isLive()) return round;
    if (round.isGranted) {
      this.#unconfirmed = undefined;
      this.#isAtMaxHold ||= askedMs === allowedMs;
    }
    if (round.verdict === 'refused') this.#lose('gone');
    else this.#updateExpiry(round.isGranted ? askedExpiry : -Infinity, asked.skippedMs);
    return round;
  }

  /**
   * Takes what the nodes have confirmed, if anything, in a round that was asked when the clock had skipped
   * `skippedMs`. Each expiry loses the time that was skipped after it was asked for, as that may really have passed.
   */
  #updateExpiry(confirmed: number, skippedMs: number): void {
    const newlySkippedMs = skippedMs - this.#skippedMs;
    if (newlySkippedMs <= 0) {
      this.#expiry = Math.max(this.#expiry, confirmed + newlySkippedMs);
      return;
    }
    this.#expiry = Math.max(this.#expiry - newlySkippedMs, confirmed);
    this.#skippedMs = skippedMs;
    if (this.#isLive()) this.#planRenewal();
  }

  async #renew(): Promise<void> {
    const { ttlMs } = this.#options;
    const round = await this.#ask(ttlMs);
    if (this.#end) return;
    // On a busy event loop the reply was slow to be read, and each turn that a timer waits is slow too.
    const isDueAgain = round.isGranted && this.#now() >= renewalDue(this.#expiry, ttlMs);
    if (!isDueAgain || !this.#mayRenew || this.#isAtMaxHold) return this.#planRenewal();
    this.#renew();
    this.#host.context.quorum.flush();
  }

  #planRenewal(): void {
    const next = nextRenewal(this.#now(), this.#expiry, this.#options.ttlMs);
    this.#isRenewalPlanned = this.#mayRenew && !this.#isAtMaxHold && next < this.#expiry - EARLY_MS;
    this.#setAlarm(this.#isRenewalPlanned ? next : this.#expiry);
  }

  #setAlarm(dueAt: number): void {
    if (this.#alarm) this.#host.alarms.cancel(this.#alarm);
    this.#alarm = this.#host.alarms.set(dueAt, this);
  }

  #controllerNow(): AbortController {
    if (!this.#controller) {
      this.#controller = new AbortController();
      if (this.#end) this.#controller.abort(this.lossError());
      else if (!this.#alarm) this.#setAlarm(this.#expiry);
    }
    return this.#controller;
  }

  #letGo(reason: 'released' | 'closed'): Promise<boolean> {
    const now = this.#now();
    if (!this.#isLive(now)) return Promise.resolve(false);
    const round =
      this.#keepUntilMinimum(now) ??
      release(this.#host.context.quorum, this.#extender.footprint, this.#expiry - now);
    this.#finish(reason);
    if (releases.hasSubscribers) releases.publish({ token: this.token, heldMs: now - this.#startedAt });
    return round.over.then(isGranted);
  }

  #expire(): void {
    if (this.#isAtMaxHold) {
      this.#lose('max-hold');
      return;
    }
    const round = this.#unconfirmed;
    round?.abort(new Error('no reply before the lease ended'));
    this.#lose('expired', round && !round.isGranted ? outageError(this.#host.context, round) : undefined);
  }

  #lose(reason: LossReason, cause?: Error): void {
    const now = this.#now();
    // A renewal may still be on its way, and would keep the key from the next holder.
    if (reason === 'gone' || !this.#keepUntilMinimum(now))
      abandon(this.#host.context.quorum, this.#extender.footprint);
    this.#unconfirmed?.abort(new Error('no reply before the lease ended'));
    this.#finish(reason, cause);
    if (losses.hasSubscribers)
      losses.publish({ token: this.token, heldMs: now - this.#startedAt, error: this.lossError() });
  }

  /** If the key must stay taken for longer, hands it on to be kept. Returns the round that shortens it to that. */
  #keepUntilMinimum(now: number): Round | undefined {
    const endsAt = this.#startedAt + this.#options.minHoldMs;
    return now < endsAt
      ? new MinimumHold(this.#host, this.#extender, this.#upkeep, endsAt).shortening
      : undefined;
  }

  #finish(reason: LossReason, cause?: Error): void {
    this.#end = { reason, cause };
    if (this.#alarm) this.#host.alarms.cancel(this.#alarm);
    this.#alarm = undefined;
    this.#host.drop(this.#entry);
    this.#host.onVacated(this.token.keys, this.#options.access);
    this.#controller?.abort(this.lossError());
  }
}
