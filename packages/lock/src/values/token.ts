import { InvalidArgumentError } from '../errors.ts';
import { checkKey, checkKeys } from './keys.ts';
import { kindOf } from './owner.ts';

/** Any number of `shared` holders can have a key together. An `exclusive` one has it alone. */
export type Mode = 'exclusive' | 'shared';

export const MAX_LIMIT = 1000;

/** The token proper: all that a fence needs, and all that `JSON.stringify(token)` gives. */
export interface TokenJson {
  /** The locked keys, without the prefix. */
  readonly keys: readonly string[];
  /** A safe integer, higher than that of every earlier token that it excludes. */
  readonly value: number;
  /** Unique to this acquisition. Ends with the label. */
  readonly owner: string;
  /** Left out of an exclusive token's JSON. */
  readonly mode?: Mode | undefined;
  /** The numbers of a semaphore's permits, from 0, one for each unit of `weight`. */
  readonly permits?: readonly number[] | undefined;
  /** Only on an adopted token. It is what lets this JSON, and no earlier one, be adopted next. */
  readonly adoption?: string | undefined;
}

/** Accepts a token, its JSON text, or that text parsed. */
export function checkToken(token: unknown): TokenJson {
  const given = Object(typeof token === 'string' ? parse(token) : token);
  const { keys, value, adoption } = given;
  if (!Array.isArray(keys)) throw new InvalidArgumentError('token.keys', 'must be an array of keys');
  if (!Number.isSafeInteger(value) || value < 1) {
    throw new InvalidArgumentError('token.value', 'must be a positive safe integer');
  }
  const checked = { keys: checkKeys(keys, 'token.keys'), value, owner: checkKey(given.owner, 'token.owner') };
  if (adoption !== undefined && !/^.+\n\d+$/s.test(checkKey(adoption, 'token.adoption'))) {
    throw new InvalidArgumentError('token.adoption', 'must be as adopt gave it');
  }
  return { ...checked, ...checkSharing(checked, given), ...(adoption && { adoption }) };
}

/** The owner says which kind of token this is, so fields that were dropped or added are noticed. */
function checkSharing(
  { keys, owner }: TokenJson,
  { mode = 'exclusive', permits }: { mode?: unknown; permits?: unknown },
): Pick<TokenJson, 'mode' | 'permits'> {
  const kind = kindOf(owner);
  const expected = kind === 'exclusive' ? kind : 'shared';
  if (mode !== expected) throw new InvalidArgumentError('token.mode', `must be '${expected}' for this owner`);
  if (kind === 'exclusive') return {};
  if (keys.length > 1) throw new InvalidArgumentError('token.keys', 'must be one key in a shared token');
  if (kind === 'shared') return { mode: 'shared' };
  if (!Array.isArray(permits) || permits.length === 0 || !permits.every(isPermit)) {
    throw new InvalidArgumentError(
      'token.permits',
      'must be the permit numbers that the token was issued with',
    );
  }
  return { mode: 'shared', permits: [...permits] };
}

const isPermit = (permit: number): boolean => Number.isInteger(permit) && permit >= 0 && permit < MAX_LIMIT;

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError('token', 'must be a token or its JSON');
  }
}
