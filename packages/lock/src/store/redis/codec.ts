import { type Answer, type Failed, failed, recovering } from '../answer.ts';
import type { Command } from '../command.ts';
import type { OwnKeys } from './own-keys.ts';

// The wire format, which `lua/batch-header.lua` and `lua/batch.lua` describe.

/** A call's size, counted in keys to acquire. It keeps the call's time in Redis near half a millisecond. */
export const MAX_BATCH_SIZE = 144;
const GROUP_SIZE = 8;

type Args = Record<string, unknown>;

/** What a command adds to a call's size, when it follows `previous`. */
export const sizeOf = (command: Command, previous: Command | undefined): number =>
  command.footprint.keys.length * command.operation.cost +
  (previous && areOneGroup(previous, command) ? 0 : GROUP_SIZE);

function areOneGroup(a: Command, b: Command): boolean {
  if (a.operation !== b.operation || a.footprint.keys.length !== b.footprint.keys.length) return false;
  if (a.footprint.isShared !== b.footprint.isShared) return false;
  if (a.args === b.args) return true;
  for (const name of a.operation.common) if ((a.args as Args)[name] !== (b.args as Args)[name]) return false;
  return true;
}

export interface Encoded {
  /** The commands' keys, which follow the library's own. */
  readonly keys: readonly string[];
  readonly groups: readonly string[];
}

/** A locker's nodes mostly get the same batch one after the other, and then it is encoded once. */
export class Encoder {
  readonly #prefix: string;
  #last: { batch: readonly Command[]; sharesStem: string; encoded: Encoded } | undefined;

  constructor(prefix: string) {
    this.#prefix = prefix;
  }

  /** `recoveringNode` is the node's index if it is in recovery, where a command may have other arguments. */
  encode(batch: readonly Command[], { sharesStem }: OwnKeys, recoveringNode?: number): Encoded {
    if (recoveringNode !== undefined) return encode(batch, this.#prefix, sharesStem, recoveringNode);
    const last = this.#last;
    if (last?.sharesStem === sharesStem && last.batch.length === batch.length) {
      if (last.batch.every((command, index) => command === batch[index])) return last.encoded;
    }
    const encoded = encode(batch, this.#prefix, sharesStem);
    this.#last = { batch, sharesStem, encoded };
    return encoded;
  }
}

function encode(
  batch: readonly Command[],
  prefix: string,
  sharesStem: string,
  recoveringNode?: number,
): Encoded {
  const keys: string[] = [];
  const groups: string[] = [];
  for (let next = 0; next < batch.length;) {
    const first = batch[next] as Command;
    const { name, isCleanUp, common, own } = first.operation;
    const { isShared } = first.footprint;
    const fields: unknown[] = [];
    let count = 0;
    for (; next < batch.length && areOneGroup(first, batch[next] as Command); next++, count++) {
      const command = batch[next] as Command;
      const { footprint } = command;
      const args = recoveringNode === undefined ? command.args : command.argsInRecovery(recoveringNode);
      for (const key of footprint.keys) keys.push(prefix + key);
      if (isShared) keys.push(sharesStem + footprint.keys[0]);
      fields.push(footprint.id);
      for (const field of own) fields.push((args as Args)[field]);
    }
    const width = isShared ? 2 : first.footprint.keys.length;
    for (const field of common) fields.push((first.args as Args)[field]);
    const head = `${name}\0${isCleanUp}\0${isShared}\0${width}\0${count}\0${own.length + 1}`;
    groups.push(`${head}\0${'s'.repeat(common.length)}\0${fields.join('\0')}\0`);
  }
  return { keys, groups };
}

/** The script ran nothing for the command, which is to be sent again. */
export type Skipped =
  /** It came after the batch's time was up. */
  | { readonly type: 'late' }
  /** The node is not as it was admitted. `process` is a master that the locker has not met. */
  | { readonly type: 'changed'; readonly process?: string };

type WireAnswer =
  | Exclude<Answer, Failed>
  | Skipped
  | { type: 'not-a-lock' | 'exhausted' }
  | { type: 'recovering'; leftMs: number }
  | { type: 'error'; text: string };

export interface Decoded {
  readonly nodeTimeMs?: number;
  /** Empty wherever a command got a plain grant. */
  readonly answers: readonly (Answer | Skipped | undefined)[];
  /** An error of Redis's own among the answers, such as OOM. */
  readonly error?: Error | undefined;
}

const ALL_GRANTED: Decoded = { answers: [] };

const FATAL: Record<NonNullable<Failed['fatal']>, Failed> = {
  'not-a-lock': { ...failed(new Error('the key holds data, not a lock')), fatal: 'not-a-lock' },
  exhausted: { ...failed(new Error('the counter is at its maximum')), fatal: 'exhausted' },
};

/** Undefined if it is not the reply to the batch with this serial. */
export function decode(reply: unknown, serial: number): Decoded | undefined {
  if (reply === serial || String(reply) === String(serial)) return ALL_GRANTED;
  if (!String(reply).startsWith(`[${serial},`)) return undefined;
  const items: unknown[] = JSON.parse(String(reply));
  const answers: (Answer | Skipped)[] = [];
  // An error is slow to make, and a batch's commands mostly fail alike.
  let ofRedis: Failed | undefined;
  let ofRecovery: Failed | undefined;
  for (let i = 2; i < items.length; i += 2) {
    const index = items[i] as number;
    const wire = items[i + 1] as WireAnswer;
    switch (wire.type) {
      case 'error':
        if (ofRedis?.error.message !== wire.text) ofRedis = failed(new Error(wire.text));
        answers[index] = ofRedis;
        break;
      case 'recovering':
        ofRecovery ??= recovering(wire.leftMs);
        answers[index] = ofRecovery;
        break;
      case 'not-a-lock':
      case 'exhausted':
        answers[index] = FATAL[wire.type];
        break;
      default:
        answers[index] = wire;
    }
  }
  return { nodeTimeMs: (items[1] as number) / 1000, answers, error: ofRedis?.error };
}
