import { fatalError } from '../protocol/failures.ts';
import type { Round } from '../quorum/round.ts';
import type { Footprint } from '../store/command.ts';
import { OPERATIONS } from '../store/operations.ts';
import type { Alarm, Sleeper } from '../time/alarms.ts';
import type { Entry } from '../toolkit/linked-list.ts';
import type { Job } from '../toolkit/throttle.ts';
import type { Access } from '../values/options.ts';
import type { Heartbeat } from './heartbeat.ts';
import type { Line, Standing } from './line.ts';
import { NO_YIELD, Yielding } from './yielding.ts';

/** How long one node's wake-up waits for a majority's. */
const STRAGGLER_MS = 5;
/** How long it may be first on some nodes, and short of a majority only by nodes that it cannot reach. */
const STUCK_MS = 250;
const ASIDE_MS = 50;
const MAX_PAUSE_MS = 500;

/** Whoever a place is kept for. */
export interface Occupant {
  readonly keys: readonly string[];
  readonly ticket: string;
  /** On the monotonic clock. */
  readonly arrivedAt: number;
  readonly access: Access | 'watch';
  readonly label: string;
  /** How many of this locker's callers it stands for. */
  callers(): number;
  /** An attempt is now likely to succeed. For a watcher, the key's holders may have changed. */
  onTurn(): void;
  /** The nodes have said that it is not its turn. */
  onRefused(round: Round): void;
}

/** One ticket's place in the nodes' line. It is woken by a release, and otherwise checks only when it has cause. */
export class Place implements Standing, Sleeper, Job {
  readonly ticket: string;
  readonly heartbeat: Heartbeat;
  readonly #line: Line;
  readonly #occupant: Occupant;
  readonly #yielding: Yielding | undefined;
  /** Undefined while it has stepped aside. */
  #footprint: Footprint | undefined;
  #state: 'idle' | 'queued' | 'checking' | 'ended' = 'idle';
  #queued: Entry<Job> | undefined;
  #isCheckOwed = false;
  #wokenBy: number[] = [];
  #alarm: Alarm | undefined;
  #stuckSince: number | undefined;
  /** Attempts that have failed since the nodes last said that it was not its turn. */
  #misses = 0;

  constructor(line: Line, occupant: Occupant) {
    this.ticket = occupant.ticket;
    this.heartbeat = line.heartbeatFor(occupant.keys[0] as string);
    this.#line = line;
    this.#occupant = occupant;
    this.#yielding = occupant.keys.length > 1 ? new Yielding(line, occupant.arrivedAt) : undefined;
    line.add(this);
    this.check();
  }

  get size(): number {
    return this.#occupant.keys.length;
  }

  onWake(node: number): void {
    if (!this.#footprint) return;
    if (!this.#wokenBy.includes(node)) this.#wokenBy.push(node);
    if (this.#wokenBy.length < this.#line.context.quorum.majority) this.#checkWithin(STRAGGLER_MS, 1);
    else {
      this.#wokenBy = [];
      this.#cancelAlarm();
      this.#occupant.onTurn();
    }
  }

  sweep(): void {
    if (this.#footprint && this.#state === 'idle') this.check();
  }

  check(): void {
    if (this.#state === 'checking') this.#isCheckOwed = true;
    if (this.#state !== 'idle' || this.heartbeat.isCutOff) return;
    this.#state = 'queued';
    if (this.#line.checks.tryStart(this.size)) this.start();
    else this.#queued = this.#line.checks.enqueue(this);
  }

  onAlarm(): void {
    this.#alarm = undefined;
    this.check();
  }

  /** An attempt found the keys busy. `round` is the vote that it lost. */
  onBusy(round: Round | undefined): void {
    // A plain refusal says as much as a check would. A waiter for several keys must also say which it yields.
    if (round?.granted === 0 && !this.#yielding) this.#checkAtExpiry(round);
    else if (this.#misses++ === 0) this.check();
    else this.#checkWithin(Math.random() * Math.min(2 ** this.#misses, MAX_PAUSE_MS), 1);
  }

  /** Leaves the line for a moment, so that a waiter that cannot win does not block those that can. */
  stepAside(): void {
    this.#leave();
    this.#checkWithin(Math.min(ASIDE_MS * 1.5 ** this.#misses++, MAX_PAUSE_MS) * (1 + Math.random()), 1);
  }

  end(): void {
    if (this.#queued) this.#line.checks.withdraw(this.#queued);
    this.#state = 'ended';
    this.#leave();
    this.#line.remove(this);
  }

  /** Takes or keeps the place, and asks whether its turn has come. */
  async start(): Promise<void> {
    const { quorum } = this.#line.context;
    const { keys, access, label } = this.#occupant;
    this.#state = 'checking';
    this.#queued = undefined;
    this.#isCheckOwed = false;
    this.#wokenBy = [];
    this.#cancelAlarm();

    const wanted = access === 'watch' ? { kind: access, limit: 0, weight: 0 } : access;
    this.#footprint ??= quorum.footprint(
      keys,
      this.ticket,
      wanted.kind === 'shared' || wanted.kind === 'permit',
    );
    const footprint = this.#footprint;
    const { lifeMs } = this.heartbeat;
    const args = {
      ...wanted,
      lifeMs,
      label,
      callers: this.#occupant.callers(),
      ...(this.#yielding?.forCheck() ?? NO_YIELD),
    };
    const round = await quorum.ask(OPERATIONS.join, footprint, args, quorum.timeoutMs).over;
    this.#line.checks.finish(this.size);

    if (this.#state === 'checking') this.#state = 'idle';
    if (this.#isCheckOwed) this.check();
    if (!footprint.hasEnded) this.#onChecked(round);
  }

  #onChecked(round: Round): void {
    const now = this.#line.context.quorum.clock.nowMs();
    this.#stuckSince = round.verdict === 'split' && round.granted > 0 ? (this.#stuckSince ?? now) : undefined;
    // The attempt is what reports a fatal error.
    if (round.isGranted || fatalError(this.#line.context, round)) {
      this.#occupant.onTurn();
      return;
    }
    if (round.verdict === 'unreachable') {
      this.heartbeat.cutOff();
      return;
    }

    this.#occupant.onRefused(round);
    if (this.#yielding) this.#checkWithin(this.#yielding.onRefused(round));
    if (this.#stuckSince === undefined) this.#misses = 0;
    else if (now - this.#stuckSince > STUCK_MS) {
      this.stepAside();
      return;
    } else this.#checkWithin(STUCK_MS + STRAGGLER_MS);
    this.#checkAtExpiry(round);
  }

  /** Nobody is woken when a lease or a place expires, so each refusal says when that will be. */
  #checkAtExpiry({ answers }: Round): void {
    for (const answer of answers) {
      if (answer?.type === 'refused') this.#checkWithin((answer.retryAfterMs ?? 0) + STRAGGLER_MS);
    }
  }

  #checkWithin(delayMs: number, stepMs = this.#line.stepMs): void {
    const dueAt = Math.ceil((this.#line.context.quorum.clock.nowMs() + delayMs) / stepMs) * stepMs;
    if (this.#state === 'ended' || (this.#alarm && this.#alarm.bucket.atMs <= dueAt)) return;
    this.#cancelAlarm();
    this.#alarm = this.#line.alarms.set(dueAt, this);
  }

  #cancelAlarm(): void {
    if (this.#alarm) this.#line.alarms.cancel(this.#alarm);
    this.#alarm = undefined;
  }

  #leave(): void {
    this.#cancelAlarm();
    if (!this.#footprint) return;
    this.#footprint.hasEnded = true;
    this.#line.context.quorum.tell(OPERATIONS.leave, this.#footprint, {});
    this.#footprint = undefined;
  }
}
