import { type Answer, WITHDRAWN } from './answer.ts';
import type { Operation } from './operations.ts';

/**
 * What one holder or one ticket may have on the nodes. Once it has ended, nothing more is sent that
 * would add to it, and its clean-up goes only where something was sent. So no command overtakes the
 * one that undoes it, and nothing piles up for a node that is away.
 */
export class Footprint {
  readonly keys: readonly string[];
  /** The holder or the ticket. */
  readonly id: string;
  /** Whether its commands concern the key's shares. */
  readonly isShared: boolean;
  /** For each node, how many of the commands sent may have left something there. */
  readonly sent: number[];
  hasEnded = false;
  /** How many commands of a repeated operation have been made for it. */
  repeats = 0;

  constructor(keys: readonly string[], id: string, isShared: boolean, sent: number[]) {
    this.keys = keys;
    this.id = id;
    this.isShared = isShared;
    this.sent = sent;
  }

  /** Ends this one, which withdraws its unsent commands, and gives one that carries on from what was sent. */
  restart(): Footprint {
    this.hasEnded = true;
    return new Footprint(this.keys, this.id, this.isShared, this.sent);
  }
}

/** One operation with its arguments, put to every node. It ignores the answers; a `Round` counts them. */
export class Command {
  readonly operation: Operation;
  readonly footprint: Footprint;
  readonly args: object;
  readonly #repeat: number;

  constructor(operation: Operation, footprint: Footprint, args: object) {
    this.operation = operation;
    this.footprint = footprint;
    this.args = args;
    this.#repeat = operation.isRepeated ? ++footprint.repeats : footprint.repeats;
  }

  /** Whether a caller is still waiting for the outcome. */
  get isOpen(): boolean {
    return false;
  }

  /** The arguments for a node in recovery. A store asks each time that it sends the command to one. */
  argsInRecovery(_node: number): object {
    return this.args;
  }

  /** Whether the node still needs it. If not, this answers for the node. A store asks just before it runs one. */
  confirmFor(node: number): boolean {
    const { sent, hasEnded, repeats } = this.footprint;
    const isReplaced = this.#repeat > 0 && this.#repeat < repeats && !this.isOpen;
    const isWanted = this.operation.isCleanUp ? sent[node] !== 0 : !hasEnded && !isReplaced;
    if (isWanted && !this.isNeedless(node)) return true;
    this.answer(node, WITHDRAWN);
    return false;
  }

  sentTo(node: number): void {
    if (!this.operation.isCleanUp) (this.footprint.sent[node] as number)++;
  }

  /** Takes a node's own reply, as opposed to an answer that is given on its behalf. */
  repliedBy(node: number, answer: Answer): void {
    if (answer.type === 'refused' && this.operation.refusalLeavesNothing)
      (this.footprint.sent[node] as number)--;
    this.answer(node, answer);
  }

  answer(_node: number, _answer: Answer): void {}

  protected isNeedless(_node: number): boolean {
    return false;
  }
}
