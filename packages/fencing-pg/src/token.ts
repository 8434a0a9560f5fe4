import { checkText, invalid } from './arguments.ts';

const MAX_KEYS = 256;
const MAX_PERMITS = 1000;
export const MAX_KEY_BYTES = 1024;

/** What a fence needs of a token. The locker's tokens and their parsed JSON both fit. */
export interface FencingToken {
  readonly keys: readonly string[];
  readonly value: number;
  readonly owner: string;
  /** Default: `exclusive`. */
  readonly mode?: 'exclusive' | 'shared';
  /** The numbers of the permits that a semaphore's token holds. */
  readonly permits?: readonly number[];
}

/** A token, or its JSON text. */
export type TokenInput = FencingToken | string;

/** Checks a token and copies it, so that the caller cannot change it while it is in use. */
export function parseToken(input: TokenInput): FencingToken {
  const token = typeof input === 'string' ? parseJson(input) : input;
  if (token instanceof Promise) throw invalid('token', 'awaited first', token);
  if (typeof token !== 'object' || token === null) {
    throw invalid('token', 'a { keys, value, owner } from acquireFenced, or its JSON', input);
  }
  const { keys, value, owner } = token as FencingToken;
  if (!Array.isArray(keys) || keys.length === 0 || keys.length > MAX_KEYS) {
    throw invalid('token.keys', `an array of 1 to ${MAX_KEYS} keys`, keys);
  }
  if (!Number.isSafeInteger(value) || value < 1)
    throw invalid('token.value', 'a positive safe integer', value);
  const distinct: unknown[] = keys.length === 1 ? [keys[0]] : [...new Set(keys)];
  const checked = {
    keys: distinct.map((key) => checkText('Each of token.keys', key, MAX_KEY_BYTES)),
    value,
    owner: checkText('token.owner', owner, MAX_KEY_BYTES),
  };
  return withKind(checked, token as FencingToken);
}

/** The owner's prefix says what kind a token is, so that dropping a field cannot widen what it may do. */
function withKind(token: FencingToken, { mode = 'exclusive', permits }: FencingToken): FencingToken {
  const hasPermits = token.owner.startsWith('permit:');
  const isShared = hasPermits || token.owner.startsWith('shared:');
  const expected = isShared ? 'shared' : 'exclusive';
  if (mode !== expected) throw invalid('token.mode', `'${expected}', as its owner says`, mode);
  if (!hasPermits && permits !== undefined) {
    throw invalid('token.permits', "left out, since its owner does not start with 'permit:'", permits);
  }
  if (!isShared) return token;
  if (token.keys.length > 1) throw invalid('token.keys', 'one key in a shared token', token.keys);
  return hasPermits ? { ...token, mode, permits: checkPermits(permits) } : { ...token, mode };
}

function checkPermits(permits: unknown): number[] {
  const numbers = Array.isArray(permits) ? [...permits] : [];
  const areInRange = numbers.every(
    (permit) => Number.isInteger(permit) && permit >= 0 && permit < MAX_PERMITS,
  );
  if (numbers.length === 0 || !areInRange || new Set(numbers).size < numbers.length) {
    throw invalid('token.permits', `an array of distinct numbers from 0 to ${MAX_PERMITS - 1}`, permits);
  }
  return numbers.sort((a, b) => a - b);
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
