import { outsideCallers, type Timer } from '../../time/clock.ts';
import { type Failed, failed } from '../answer.ts';
import type { Command } from '../command.ts';
import type { Admission, Listener, NodeReport, NodeStore, StoreEvents } from '../node-store.ts';
import { BatchQueue, type BatchQueueHost } from './batch-queue.ts';
import type { Driver } from './driver.ts';
import { Link, type LinkSettings } from './link.ts';
import { Retries } from './retries.ts';

/** What a client without an offline queue says while it connects, which is no fault of the node. */
const STILL_CONNECTING = /enableOfflineQueue|client is offline/;

/** One node in Redis: a server with one queue of commands, or a queue for each slot in use. */
export class RedisStore implements NodeStore, BatchQueueHost {
  readonly address: string;
  readonly link: Link;
  readonly retries: Retries;
  readonly timeoutMs: number;
  index = 0;
  readonly #settings: LinkSettings;
  readonly #queues = new Map<number, BatchQueue>();
  readonly #due: BatchQueue[] = [];
  readonly #probeTimers = new Set<Timer>();
  #events!: StoreEvents;
  #fault: Failed | undefined;
  #refusal: Failed | undefined;
  /** What the queues were made for. */
  #hasSlots: boolean;
  /** Set while the batches of several slots are being sent, so that they share a write. */
  #uncork: (() => void) | undefined;
  #isClosed = false;

  constructor(driver: Driver, settings: LinkSettings) {
    this.address = driver.address;
    this.link = new Link(driver, settings, () => this.#events.onDoubt());
    this.retries = new Retries(settings.clock, (command) => this.submit(command));
    this.timeoutMs = settings.timeoutMs;
    this.#settings = settings;
    this.#hasSlots = this.link.prober.hasSlots;
  }

  get clockOffsetMs(): number | undefined {
    const { hasBeenRead, offsetMs } = this.link.nodeClock;
    return hasBeenRead ? offsetMs : undefined;
  }

  get fault(): Failed | undefined {
    return this.#refusal ?? (this.#fault && !this.link.isReady ? this.#fault : undefined);
  }

  open(index: number, events: StoreEvents): void {
    this.index = index;
    this.#events = events;
    const onReady = () => {
      this.#fault = undefined;
      this.link.doubt();
      for (const queue of this.#queues.values()) if (queue.isSilent) queue.offerCleanUps();
    };
    this.link.driver.watch(onReady, (error) => this.#fail(error));
  }

  async probe(change?: { from: string | null; to: string }): Promise<NodeReport> {
    const { driver, prober } = this.link;
    try {
      const report = await this.#watched(() => prober.report(change));
      // It answers again, so commands now wait for its admission instead of failing.
      if (driver.isReady()) this.#fault = undefined;
      return report;
    } catch (error) {
      const message = String(Object(error).message);
      if (message.startsWith('MOVED') && driver.topology === 'server') return LONE_MEMBER;
      this.link.leaveIfDemoted(error);
      // The connection's own error, ECONNREFUSED or WRONGPASS, says more than the call that it failed.
      if (driver.isReady() || !(this.#fault || STILL_CONNECTING.test(message))) this.#fail(error);
      throw error;
    }
  }

  admit(admission: Admission): void {
    this.#fault = undefined;
    const wasInDoubt = !this.link.isAdmitted;
    this.link.admit(admission);
    if (this.#hasSlots !== this.link.prober.hasSlots) this.#splitIntoSlots();
    for (const queue of this.#queues.values()) {
      // The probe was sent after these calls. A client that has answered only the probe has dropped them.
      if (this.#isWhole && wasInDoubt) queue.takeBackInFlight();
      if (this.#isWhole || !queue.isWaiting) queue.resume();
      else this.schedule(queue);
    }
  }

  register(name: string, text: string | null, lifeMs: number): Promise<string[]> {
    if (!this.link.driver.isReady()) return Promise.resolve([]);
    return this.#watched(() => this.link.prober.register(name, text, lifeMs));
  }

  slotOf(key: string): number {
    return this.#hasSlots ? this.link.names.slotOf(key) : 0;
  }

  submit(command: Command): void {
    if (this.#isClosed) return;
    const slot = this.slotOf(command.footprint.keys[0] as string);
    let queue = this.#queues.get(slot);
    if (!queue) {
      const { names } = this.link;
      queue = new BatchQueue(this, this.#hasSlots ? names.in(slot) : names.whole);
      this.#queues.set(slot, queue);
    }
    queue.submit(command);
  }

  schedule(queue: BatchQueue): void {
    if (this.#due.at(-1) !== queue && this.#due.push(queue) === 1) this.#events.requestFlush();
  }

  sendNext(): boolean {
    if (this.#due.length > 1) this.#uncork ??= this.link.driver.cork?.();
    const queue = this.#due.pop();
    if (queue?.sendNext()) this.#due.push(queue);
    if (this.#due.length > 0) return true;
    this.#uncork?.();
    this.#uncork = undefined;
    return false;
  }

  check(elapsedMs: number): boolean {
    let isWaiting = false;
    for (const [slot, queue] of this.#queues) {
      if (queue.isIdle) this.#queues.delete(slot);
      else if (queue.isWaiting) queue.check(elapsedMs);
      isWaiting ||= queue.isWaiting;
    }
    return isWaiting;
  }

  refuse(error: Error): void {
    if (this.#refusal) return;
    this.#refusal = failed(error);
    for (const queue of this.#queues.values()) queue.fail(this.#refusal);
  }

  #fail(error: unknown): void {
    if (this.#isClosed) return;
    this.#fault = failed(this.link.health.failed(error));
    const { fault } = this;
    if (fault) for (const queue of this.#queues.values()) queue.fail(fault);
  }

  subscribe(channel: string, listener: Listener): void {
    outsideCallers(() => this.link.driver.subscribe(channel, listener));
  }

  checkSubscription(): void {
    this.link.driver.checkSubscription();
  }

  close(): void {
    this.retries.resendAll();
    for (const queue of this.#queues.values()) outsideCallers(() => queue.offerCleanUps());
    this.#isClosed = true;
    this.#queues.clear();
    for (const timer of this.#probeTimers) timer.cancel();
    this.link.driver.close();
  }

  /** Makes a call outside the batches, and replaces the connection if it stays unanswered. */
  async #watched<T>(call: () => Promise<T>): Promise<T> {
    const { clock } = this.#settings;
    // After a blocked event loop, timers run before the replies that came meanwhile are read.
    const onSilence = () => clock.soon(() => this.#probeTimers.has(timer) && this.link.driver.replace());
    const timer = clock.after(this.timeoutMs, onSilence, 'background');
    this.#probeTimers.add(timer);
    try {
      return await outsideCallers(call);
    } finally {
      timer.cancel();
      this.#probeTimers.delete(timer);
    }
  }

  /** Whether one connection serves the whole node, so that any reply on it is a sign of life for all of it. */
  get #isWhole(): boolean {
    return this.link.driver.topology !== 'cluster';
  }

  /** The first probe has shown that this endpoint demands one slot for each call. Nothing has been sent yet. */
  #splitIntoSlots(): void {
    const commands = [...this.#queues.values()].flatMap((queue) => queue.takeUnsent());
    this.#queues.clear();
    this.#hasSlots = true;
    for (const command of commands) this.submit(command);
  }
}

const LONE_MEMBER: NodeReport = {
  serverId: '',
  process: undefined,
  masters: undefined,
  mark: null,
  timeMs: 0,
  isLoneMember: true,
};
