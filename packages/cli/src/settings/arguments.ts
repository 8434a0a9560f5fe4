import { isIP } from 'node:net';
import { parseArgs } from 'node:util';
import { usageError } from '../exit.ts';
import { nearMisses } from '../near-misses.ts';
import { formatDuration, parseDuration } from './duration.ts';
import { ALL_FLAGS, COMMON_FLAGS, FLAGS, type Flag, variableOf } from './flags.ts';
import { leftoverIn, lineEndingIn, withoutLeftovers } from './leftovers.ts';

/** Longer than the library's default, since every call from here pays for new connections. */
const DEFAULT_TIMEOUT_MS = 3000;

/** The command line, with the environment behind it. */
export class Arguments {
  /** The first word, which should name a command. */
  readonly command: string;
  /** The words between the command's name and `--`. */
  readonly operands: readonly string[];
  /** The words after `--`. */
  readonly rest: readonly string[];
  readonly #values: Record<string, unknown>;

  constructor(args: string[]) {
    const { values, positionals, tokens } = parse(args);
    const end = tokens.find(({ kind }) => kind === 'option-terminator');
    this.rest = end ? args.slice(end.index + 1) : [];
    const [command = '', ...operands] = positionals.slice(0, positionals.length - this.rest.length);
    this.command = command;
    this.operands = operands;
    this.#values = values;
    for (const [index, token] of tokens.entries()) {
      const next = tokens[index + 1];
      const follows = token.kind === 'option' && token.rawName === '--nodes' && next?.kind === 'positional';
      if (follows && continuesList(`${token.value}`, next.value)) {
        throw usageError(
          'Quote a list of nodes that has spaces. Put a KEY that looks like a node before --nodes',
        );
      }
    }
  }

  /** Whether the flag is on the command line. */
  has(flag: Flag): boolean {
    return this.#values[flag] !== undefined;
  }

  /** A flag that the command would ignore is a mistake. */
  allowOnly(flags: readonly Flag[]): void {
    const stray = ALL_FLAGS.find((flag) => this.has(flag) && ![...flags, ...COMMON_FLAGS].includes(flag));
    if (stray) throw usageError(`${this.command} does not take --${stray}`);
  }

  /** The values of a flag that may be repeated, or else the value of its variable. */
  list(flag: Flag): string[] {
    const variable = FLAGS[flag].env ? process.env[variableOf(flag)] : undefined;
    const given = (this.#values[flag] as string[] | undefined) ?? (variable === undefined ? [] : [variable]);
    const values = given.map((value) =>
      FLAGS[flag].exact ? this.#exact(flag, value) : withoutLeftovers(value),
    );
    // `--postgres "$UNSET"` must not mean running without a fence.
    if (flag !== 'prefix' && values.includes('')) throw usageError(`${this.#source(flag)} is empty`);
    return values;
  }

  text(flag: Flag): string | undefined {
    const [value, other] = new Set(this.list(flag));
    if (other !== undefined) throw usageError(`--${flag} is given more than once. Keep one`);
    return value;
  }

  /** In milliseconds. */
  duration(flag: Flag, { minMs = 0, maxMs = Infinity } = {}): number | undefined {
    const text = this.text(flag);
    if (text === undefined) return undefined;
    const ms = parseDuration(this.#source(flag), text);
    if (ms < minMs) throw usageError(`${this.#source(flag)} must be at least ${formatDuration(minMs)}`);
    if (ms > maxMs) throw usageError(`${this.#source(flag)} must be at most ${formatDuration(maxMs)}`);
    return ms;
  }

  integer(flag: Flag, max = Infinity): number | undefined {
    const text = this.text(flag);
    if (text === undefined) return undefined;
    if (!/^\d+$/.test(text)) throw usageError(`${this.#source(flag)} must be a whole number`);
    if (Number(text) > max) throw usageError(`${this.#source(flag)} must be from 0 to ${max}`);
    return Number(text);
  }

  /** How long a node or Postgres may be silent. */
  get timeoutMs(): number {
    return this.duration('timeout', { minMs: 10, maxMs: 3_600_000 }) ?? DEFAULT_TIMEOUT_MS;
  }

  /** The flag or the variable that a setting came from, for messages. */
  #source(flag: Flag): string {
    return this.has(flag) ? `--${flag}` : variableOf(flag);
  }

  /** Tidying could be as wrong as not tidying: the application may read the same file, with or without. */
  #exact(flag: Flag, value: string): string {
    const leftover = this.has(flag) ? lineEndingIn(value) : leftoverIn(value);
    if (!leftover) return value;
    if (this.has(flag)) throw usageError(`--${flag} ends with ${leftover}. Remove it`);
    const advice = lineEndingIn(value) ? 'Remove it' : `Correct it, or use --${flag} if it is really meant`;
    throw usageError(`${variableOf(flag)} contains ${leftover}. ${advice}`);
  }
}

/** The one key among `words`, if there is one. */
export function keyIn(words: readonly string[]): string | undefined {
  // The shell splits an unquoted list of nodes, and its tail lands here.
  if (words.length > 1 || /^rediss?(\+\w+)?:\/\//i.test(words[0] ?? '')) {
    throw usageError('Expected one KEY. Quote a key, a pattern or a list of nodes');
  }
  return words[0];
}

/** A word with a star stands for many keys, unless it comes after `--`. */
export const isPattern = (word: string, args: Arguments): boolean =>
  word.includes('*') && args.rest.length === 0;

/** Whether the shell has cut `word` off a list of nodes. It would otherwise be taken for the key. */
function continuesList(list: string, word: string): boolean {
  const [, host, port] = /^([\w.-]+)(:\d+),?$/.exec(word) ?? [];
  if (!host || !port) return false;
  return list.endsWith(',') || list.endsWith(port) || host === 'localhost' || isIP(host) !== 0;
}

function parse(args: string[]) {
  const options = Object.fromEntries(
    ALL_FLAGS.map((flag) => {
      const { value, short } = FLAGS[flag];
      return [flag, { type: value ? 'string' : 'boolean', multiple: true, ...(short && { short }) }] as const;
    }),
  );
  try {
    return parseArgs({ args, options, allowPositionals: true, tokens: true });
  } catch (error) {
    // Node's message quotes the argument, which may run on into a value: "--nodes redis://…" as one word.
    const { code, message } = Object(error);
    const unknown = code === 'ERR_PARSE_ARGS_UNKNOWN_OPTION' && /'(-[\w-]*)/.exec(message)?.[1];
    if (!unknown) throw usageError(message.replaceAll('\n', ' '));
    const [meant] = nearMisses(unknown.replace(/^-+/, ''), ALL_FLAGS);
    const advice = meant ? `Did you mean --${meant}?` : "A command's own options go after --";
    throw usageError(`Unknown option ${unknown}. ${advice}`);
  }
}
