import { type Answer, type Failed, failed, type Granted } from '../store/answer.ts';
import { Command, type Footprint } from '../store/command.ts';
import type { Operation } from '../store/operations.ts';
import type { Pauses } from '../time/pauses.ts';
import type { Entry, LinkedList } from '../toolkit/linked-list.ts';
import { tally, type Verdict } from './tally.ts';

export interface RoundHost {
  readonly size: number;
  readonly pauses: Pauses;
  /** The rounds that are not over yet. */
  readonly open: LinkedList<Round>;
}

export interface RoundOptions<Args> {
  /** Nodes with an entry are not asked: that entry is their answer. */
  readonly known?: readonly (Answer | undefined)[];
  /** The arguments for a node in recovery, asked for each time that the command is sent there. */
  readonly argsInRecovery?: (node: number) => Args;
  /** Called for each node's answer, also after the verdict. */
  readonly onAnswer?: (node: number, round: Round) => void;
}

/** A command whose answers are counted. It is over as soon as the rest cannot change the verdict. */
export class Round extends Command {
  /** By node. Answers that come after the verdict are still recorded. */
  readonly answers: (Answer | undefined)[];
  readonly over: Promise<Round>;
  /** On the watchdog's clock. */
  readonly deadline: number;
  verdict: Verdict | undefined;
  granted = 0;
  refused = 0;
  unknown = 0;
  /** The permit numbers that most nodes gave. A grant of any others counts as a refusal. */
  permits: readonly number[] | undefined;
  readonly #host: RoundHost;
  readonly #entry: Entry<Round>;
  readonly #options: RoundOptions<object> | undefined;
  readonly #resolve: (round: Round) => void;
  #onHeardAll: (() => void) | undefined;

  constructor(
    host: RoundHost,
    operation: Operation,
    footprint: Footprint,
    args: object,
    deadline: number,
    options: RoundOptions<object> | undefined,
  ) {
    super(operation, footprint, args);
    this.#host = host;
    this.#entry = host.open.add(this);
    this.#options = options;
    this.deadline = deadline;
    this.answers = new Array(host.size);
    const { promise, resolve } = Promise.withResolvers<Round>();
    this.over = promise;
    this.#resolve = resolve;
  }

  override get isOpen(): boolean {
    return this.verdict === undefined;
  }

  get isGranted(): boolean {
    return this.verdict === 'granted';
  }

  /** An answer that no retry mends, if there was one. */
  get fatal(): Failed['fatal'] {
    if (this.unknown === 0) return undefined;
    return this.answers.find((answer): answer is Failed => answer?.type === 'failed' && !!answer.fatal)
      ?.fatal;
  }

  /** Whether any node has answered with something other than a vote in favour. */
  get hasDissent(): boolean {
    return this.refused + this.unknown > 0;
  }

  get #hasHeardAll(): boolean {
    return this.granted + this.refused + this.unknown === this.#host.size;
  }

  override argsInRecovery(node: number): object {
    return this.#options?.argsInRecovery?.(node) ?? this.args;
  }

  /** The node's answer, if it is a vote in favour. */
  voteOf(node: number): Granted | undefined {
    const answer = this.answers[node];
    return answer?.type === 'granted' && areSame(answer.permits, this.permits) ? answer : undefined;
  }

  override answer(node: number, answer: Answer): void {
    if (this.answers[node] !== undefined) return;
    this.answers[node] = answer;
    this.#options?.onAnswer?.(node, this);
    if (answer.type === 'failed') this.unknown++;
    else if (answer.type === 'refused') this.refused++;
    else if (answer.permits?.length) this.#countPermits(answer.permits);
    else this.granted++;

    if (this.#onHeardAll && this.#hasHeardAll) this.#onHeardAll();
    if (this.verdict || (this.operation.awaitsAll && !this.#hasHeardAll)) return;
    this.verdict = tally(this.#host.size, this);
    if (!this.verdict) return;
    this.#host.open.remove(this.#entry);
    this.#resolve(this);
  }

  /** Waits, for `limitMs` at most, for the answers that come after the verdict. */
  async heardAll(limitMs: number): Promise<void> {
    if (this.#hasHeardAll || limitMs <= 0) return;
    const heard = Promise.withResolvers<void>();
    this.#onHeardAll = heard.resolve;
    await this.#host.pauses.wait(limitMs, heard.promise);
  }

  /** Ends the round, counting every node that has not answered as failed. */
  abort(cause: Error): void {
    const answer = failed(cause);
    for (let node = 0; node < this.#host.size; node++) this.answer(node, answer);
  }

  /** Three holders could each have a permit on two of three nodes at a limit of 2. They cannot have the same one. */
  #countPermits(permits: readonly number[]): void {
    if (areSame(permits, this.permits)) {
      this.granted++;
      return;
    }
    const agreeing = this.answers.filter((one) => one?.type === 'granted' && areSame(one.permits, permits));
    if (agreeing.length <= this.granted) {
      this.refused++;
      return;
    }
    this.granted++;
    this.permits = permits;
  }
}

const NONE: readonly number[] = [];

const areSame = (one = NONE, other = NONE): boolean =>
  one === other || (one.length === other.length && one.every((permit, i) => permit === other[i]));
