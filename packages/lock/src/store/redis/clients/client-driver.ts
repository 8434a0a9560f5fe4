import type { Clock, Timer } from '../../../time/clock.ts';
import type { Listener } from '../../node-store.ts';
import type { Driver, Topology } from '../driver.ts';
import { type Client, ignore } from './client.ts';
import { SentinelCheck } from './sentinel-check.ts';
import { Subscription } from './subscription.ts';

/** The least time between two new connections, and the least that one gets to become ready. */
const PAUSE_MS = 500;
const MAX_PATIENCE_MS = 4000;
const CLOSED = 'The client is closed';

type Strings = readonly string[];

/**
 * Drives a node through the client that it was given, until that is found silent. It then moves to a copy
 * of its own, and leaves the given one alone: cutting it could make it repeat the application's commands.
 */
export class ClientDriver implements Driver {
  readonly address: string;
  readonly topology: Topology;
  readonly keyPrefix: string;
  readonly #given: Client;
  readonly #clock: Clock;
  readonly #timeoutMs: number;
  readonly #sentinelCheck: SentinelCheck | undefined;
  #current: Client;
  /** A new connection that is not ready yet. */
  #candidate: Client | undefined;
  /** The connection before this one. It stays open for the calls that it still has, until the next move. */
  #previous: Client | undefined;
  #subscription: Subscription | undefined;
  #replaceTimer: Timer | undefined;
  #copiedAt = -Infinity;
  #patienceMs = PAUSE_MS;
  #isStopped = false;
  /** Settles once there is a connection again, or the given client has been closed. */
  #reconnection: PromiseWithResolvers<void> | undefined;
  #onReady = ignore;
  #onError: (error: unknown) => void = ignore;

  constructor(client: Client, address: string, clock: Clock, timeoutMs: number) {
    this.address = address;
    this.topology = client.topology;
    this.keyPrefix = client.keyPrefix;
    this.#given = client;
    this.#current = client;
    this.#clock = clock;
    this.#timeoutMs = timeoutMs;
    this.#sentinelCheck =
      client.openSentinels &&
      new SentinelCheck(client.openSentinels, clock, {
        onConfirmed: () => this.#onReady(),
        onDisputed: (error) => this.#onError(error),
        onMoved: () => this.replace(),
      });
  }

  isReady(): boolean {
    return this.#current.isReady() && !this.#sentinelCheck?.isDisputed;
  }

  watch(onReady: () => void, onError: (error: unknown) => void): void {
    this.#onReady = onReady;
    this.#onError = onError;
    this.#watch(this.#given);
    if (this.#given.isReady()) this.#sentinelCheck?.follow(this.#given);
  }

  eval(script: string, keys: Strings, args: Strings): Promise<unknown> {
    return this.#send(() => this.#current.eval(script, keys, args));
  }

  evalSha(sha: string, keys: Strings, args: Strings): Promise<unknown> {
    return this.#send(() => this.#current.evalSha(sha, keys, args));
  }

  cork(): () => void {
    return this.#current.cork?.() ?? ignore;
  }

  info(section: string): Promise<unknown> {
    return this.#send(() => this.#current.info(section));
  }

  masterSlots(): number[] {
    return this.#current.masterSlots();
  }

  replace(): void {
    if (!this.#mayConnect || this.#replaceTimer) return;
    const pauseMs = this.#copiedAt + PAUSE_MS - this.#clock.nowMs();
    if (pauseMs > 0) this.#copyAfter(pauseMs);
    else this.#copy();
  }

  subscribe(channel: string, listener: Listener): void {
    this.#subscription = new Subscription(this.#given, channel, listener, this.#clock, this.#timeoutMs);
    this.checkSubscription();
  }

  checkSubscription(): void {
    if (this.#mayConnect) this.#subscription?.check();
  }

  close(): void {
    this.#stop();
    this.#given.close();
  }

  /** The given client may have been closed before there was a driver to hear of it. */
  get #mayConnect(): boolean {
    return !this.#isStopped && !this.#given.isClosed();
  }

  /** In an outage a call waits here. In the client's own queue it would hold up the application's `quit()`. */
  #send(call: () => Promise<unknown>): Promise<unknown> {
    if (!this.#current.wouldQueue()) return settled(call);
    this.#reconnection ??= Promise.withResolvers();
    return this.#reconnection.promise.then(() => this.#send(call));
  }

  #watch(client: Client): void {
    client.watch({
      onReady: () => {
        if (client === this.#candidate) this.#moveTo(client);
        if (client !== this.#current) return;
        this.#isStopped = false;
        this.#reconnection?.resolve();
        this.#reconnection = undefined;
        this.#stopReplacing();
        this.#sentinelCheck?.follow(client);
        this.#onReady();
      },
      onError: (error) => {
        if (client !== this.#current) return;
        // A client reconnects by itself, unless its next handshake hangs.
        if (!client.isReady() && this.#mayConnect && !this.#replaceTimer)
          this.#copyAfter(MAX_PATIENCE_MS / 2);
        this.#onError(error);
      },
      onEnd: () => {
        if (client !== this.#given) return;
        // Our copies must not keep alive a process whose owner has closed its clients.
        this.#stop();
        this.#onError(new Error(CLOSED));
      },
    });
  }

  #copy(): void {
    this.#stopReplacing();
    this.#copiedAt = this.#clock.nowMs();
    // A new connection can hang too. Each gets longer than the last, in case the network is just slow.
    this.#patienceMs = Math.min(this.#patienceMs * 2, MAX_PATIENCE_MS);
    this.#copyAfter(Math.max(this.#patienceMs, this.#timeoutMs));
    try {
      this.#candidate = this.#given.replacement();
      if (this.#candidate) this.#watch(this.#candidate);
      else this.#stopReplacing();
    } catch (error) {
      this.#onError(error);
    }
  }

  #copyAfter(delayMs: number): void {
    this.#replaceTimer = this.#clock.after(delayMs, () => this.#copy(), 'background');
  }

  #moveTo(client: Client): void {
    this.#dispose(this.#previous);
    this.#previous = this.#current;
    this.#current = client;
    this.#candidate = undefined;
    this.#patienceMs = PAUSE_MS;
    // Whatever has silenced the one connection has probably silenced the other.
    this.#subscription?.renew();
  }

  #stopReplacing(): void {
    this.#replaceTimer?.cancel();
    this.#replaceTimer = undefined;
    this.#dispose(this.#candidate);
    this.#candidate = undefined;
  }

  #stop(): void {
    this.#isStopped = true;
    this.#reconnection?.reject(new Error(CLOSED));
    this.#reconnection = undefined;
    this.#stopReplacing();
    this.#subscription?.suspend();
    this.#sentinelCheck?.suspend();
    this.#dispose(this.#previous);
    this.#dispose(this.#current);
    this.#previous = undefined;
    this.#current = this.#given;
  }

  #dispose(client: Client | undefined): void {
    if (client !== this.#given) client?.close();
  }
}

/** A client that has been wrapped or mocked may throw instead of rejecting. */
function settled(call: () => Promise<unknown>): Promise<unknown> {
  try {
    return Promise.resolve(call());
  } catch (error) {
    return Promise.reject(error);
  }
}
