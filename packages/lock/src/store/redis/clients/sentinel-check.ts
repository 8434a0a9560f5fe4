import type { Clock, Timer } from '../../../time/clock.ts';
import type { Client, SentinelAnswer, Sentinels } from './client.ts';

const POLL_MS = 250;
/** An answer counts for this many polls. With none left, the master may be on the wrong side of a partition. */
const ANSWER_POLLS = 12;

interface Events {
  onConfirmed(): void;
  onDisputed(error: Error): void;
  /** Another server is the master now. */
  onMoved(): void;
}

/**
 * After a planned failover the old master takes writes for some ten seconds more, and ioredis stays with
 * it. So the sentinels are asked all the time, and a server that they do not name gives no vote.
 */
export class SentinelCheck {
  isDisputed = false;
  readonly #openSentinels: () => Sentinels;
  readonly #clock: Clock;
  readonly #events: Events;
  #sentinels: Sentinels | undefined;
  #client: Client | undefined;
  /** The connected server's `run_id`, once it has given one. */
  #runId: string | undefined;
  #answers: { answer: SentinelAnswer; poll: number }[] = [];
  /** The latest answer that had a `run_id`. */
  #lastNamed: SentinelAnswer | undefined;
  #poll = 0;
  #answeredAtPoll = 0;
  #timer: Timer | undefined;

  constructor(openSentinels: () => Sentinels, clock: Clock, events: Events) {
    this.#openSentinels = openSentinels;
    this.#clock = clock;
    this.#events = events;
  }

  /** The client has connected, perhaps to another server. */
  follow(client: Client): void {
    this.#client = client;
    this.#runId = undefined;
    if (!this.#timer) this.#tick();
  }

  suspend(): void {
    this.#timer?.cancel();
    this.#timer = undefined;
    this.#sentinels?.close();
    this.#sentinels = undefined;
  }

  #tick(): void {
    this.#timer = this.#clock.after(POLL_MS, () => this.#tick(), 'background');
    this.#poll++;
    this.#sentinels ??= this.#openSentinels();
    if (this.#runId === undefined) this.#identify();
    this.#judge();
    for (const call of this.#sentinels?.ask() ?? []) {
      call.then(
        (answer) => this.#onAnswer(answer),
        // A sentinel that will not say is no evidence against the master.
        (error) => /^NO(PERM|AUTH)/.test(Object(error).message) && this.#onAnswer(undefined),
      );
    }
  }

  #identify(): void {
    const client = this.#client;
    if (!client?.isReady()) return;
    // Without INFO it stays empty, and the server cannot be compared with what they name.
    this.#runId = '';
    client.info('server').then(
      (info) => {
        if (client === this.#client) this.#runId = /run_id:(\w+)/.exec(String(info))?.[1] ?? '';
      },
      () => {},
    );
  }

  #onAnswer(answer: SentinelAnswer | undefined): void {
    this.#answeredAtPoll = this.#poll;
    if (answer) this.#answers.push({ answer, poll: this.#poll });
  }

  #judge(): void {
    if (!this.#timer) return;
    const problem = this.#problem();
    this.#answers = this.#answers.filter(({ poll }) => poll >= this.#poll - 1);
    const wasDisputed = this.isDisputed;
    this.isDisputed = problem !== undefined;
    if (problem) this.#events.onDisputed(new Error(problem));
    else if (wasDisputed) this.#events.onConfirmed();
  }

  #problem(): string | undefined {
    if (this.#poll - this.#answeredAtPoll > ANSWER_POLLS)
      return 'no sentinel confirms that this is the master';
    const answers = this.#answers.map(({ answer }) => answer);
    if (answers.length === 0 || !this.#runId) return undefined;

    // A sentinel that has not heard of the last failover has a lower epoch.
    const epoch = Math.max(...answers.map(epochOf));
    const latest = answers.filter((answer) => epochOf(answer) === epoch);
    const named = latest.filter(({ flags, runid }) => runid && !flags?.includes('failover_in_progress'));
    for (const answer of answers) {
      if (answer.runid && epochOf(answer) >= epochOf(this.#lastNamed ?? answer)) this.#lastNamed = answer;
    }
    // For up to ten seconds after a failover they do not know the new master's `run_id`, only the old one's.
    const isMaster =
      named.length > 0
        ? named.some(({ runid }) => runid === this.#runId)
        : this.#lastNamed?.runid !== this.#runId;
    if (isMaster) return undefined;
    this.#events.onMoved();
    return 'the sentinels have replaced this master, or are replacing it';
  }
}

const epochOf = (answer: SentinelAnswer): number => Number(answer['config-epoch']);
