import type { Clock } from '../../../time/clock.ts';
import type { Listener } from '../../node-store.ts';
import { type Client, ignore } from './client.ts';

const PING_MS = 1000;
const FIRST_PAUSE_MS = 250;
const MAX_PAUSE_MS = 30_000;

/**
 * One channel, on a connection of its own. It has no timer: waiters call `check`, so a connection is only
 * opened or tested while somebody needs it.
 */
export class Subscription {
  readonly #source: Client;
  readonly #channel: string;
  readonly #listener: Listener;
  readonly #clock: Clock;
  readonly #timeoutMs: number;
  readonly #onMessage = (message: string) => this.#listener.onMessage(message);
  #client: Client | undefined;
  /** When to ping, or without a client, when to open one. */
  #dueAt = 0;
  /** Since when the connection has owed an answer. */
  #askedAt: number | undefined;
  /** Whether that answer was already overdue at the last check. One blocked event loop is not enough. */
  #wasOverdue = false;
  #pauseMs = FIRST_PAUSE_MS;

  constructor(source: Client, channel: string, listener: Listener, clock: Clock, timeoutMs: number) {
    this.#source = source;
    this.#channel = channel;
    this.#listener = listener;
    this.#clock = clock;
    this.#timeoutMs = timeoutMs;
  }

  check(): void {
    const now = this.#clock.nowMs();
    const client = this.#client;
    if (client && this.#askedAt !== undefined) {
      const isOverdue = now - this.#askedAt > Math.max(this.#timeoutMs, this.#pauseMs);
      if (isOverdue && this.#wasOverdue) this.#giveUp(client, 0);
      else this.#wasOverdue = isOverdue;
    } else if (now >= this.#dueAt) {
      if (!client) this.#open();
      else {
        this.#askedAt = now;
        // An error is an answer too, and a broken connection is the client's to mend.
        const onAnswer = () => this.#onAnswer(client);
        client.ping(this.#channel).then(onAnswer, onAnswer);
      }
    }
  }

  /** Drops the connection. The next check opens another. */
  renew(): void {
    if (this.#client) this.suspend();
  }

  suspend(): void {
    this.#client?.close();
    this.#client = undefined;
    this.#dueAt = 0;
  }

  #open(): void {
    this.#askedAt = this.#clock.nowMs();
    this.#wasOverdue = false;
    try {
      const client = this.#source.duplicate();
      this.#client = client;
      client.watch({ onReady: () => this.#subscribe(client), onError: ignore, onEnd: ignore });
    } catch {
      this.#dueAt = this.#askedAt + MAX_PAUSE_MS;
    }
  }

  async #subscribe(client: Client): Promise<void> {
    if (client !== this.#client) return;
    try {
      await client.subscribe(this.#channel, this.#onMessage);
    } catch {
      // The user has no channel rights, or a proxy hangs up on SUBSCRIBE.
      return this.#giveUp(client, this.#pauseMs);
    }
    this.#pauseMs = FIRST_PAUSE_MS;
    this.#onAnswer(client);
    this.#listener.onSubscribed();
  }

  #onAnswer(client: Client): void {
    if (client !== this.#client) return;
    this.#askedAt = undefined;
    this.#wasOverdue = false;
    this.#dueAt = this.#clock.nowMs() + PING_MS;
  }

  #giveUp(client: Client, pauseMs: number): void {
    if (client !== this.#client) return;
    this.suspend();
    this.#dueAt = this.#clock.nowMs() + pauseMs;
    this.#pauseMs = Math.min(this.#pauseMs * 4, MAX_PAUSE_MS);
  }
}
