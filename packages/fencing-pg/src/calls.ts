// The text, arguments and replies of the calls to the fence's SQL. No other file knows its signatures.
import pg from 'pg';
import { FenceBusyError } from './errors.ts';
import type { FencingToken } from './token.ts';

export interface Call<Value = unknown> {
  readonly text: string;
  readonly values: Value[];
}

/** Null for an exclusive token, and empty for a shared one that holds no permits. */
function permitsArgument({ mode, permits = [] }: FencingToken): string | null {
  return mode === 'shared' ? `{${permits.join(',')}}` : null;
}

/** The `keys, token, owner` arguments, as Postgres reads them from text. */
function tokenArguments({ keys, value, owner }: FencingToken): string[] {
  // No key has a NUL in it, so they can all be escaped in one pass.
  const elements = keys.join('\0').replace(/["\\]/g, '\\$&').replaceAll('\0', '","');
  return [`{"${elements}"}`, String(value), owner];
}

/** The usual token, for which the fence has faster calls. */
function hasOneExclusiveKey({ keys, mode }: FencingToken): boolean {
  return keys.length === 1 && mode !== 'shared';
}

/** `note` is false if this token's write has only just been noted for prune. */
export function guardCall(schema: string, token: FencingToken, note = true): Call<string> {
  if (hasOneExclusiveKey(token)) {
    return {
      text: `call ${schema}.fence_guard_one($1, $2, $3, $4)`,
      values: [token.keys[0] as string, String(token.value), token.owner, note ? 't' : 'f'],
    };
  }
  const permits = permitsArgument(token);
  return permits === null
    ? { text: `select ${schema}.fence_guard($1, $2, $3, null)`, values: tokenArguments(token) }
    : { text: `select ${schema}.fence_guard($1, $2, $3, $4)`, values: [...tokenArguments(token), permits] };
}

/** The guard with its values quoted, for where parameters cannot be sent. */
export function guardSql(schema: string, token: FencingToken): string {
  const values = [...tokenArguments(token), permitsArgument(token)];
  const literals = values.map((value) => (value === null ? 'null' : pg.escapeLiteral(value)));
  return `select ${schema}.fence_guard(${literals.join(', ')})`;
}

/** Each key and permit takes a slot in Postgres's lock table, which all sessions share. */
const MAX_BATCH_LOCKS = 128;

/** Decides which tokens may be claimed in one `tryClaimsCall`. */
export class BatchRoom {
  /** For each key in the batch, its tokens. */
  readonly #tokens = new Map<string, FencingToken[]>();
  #locks = 0;

  isFullFor(token: FencingToken): boolean {
    return this.#locks > 0 && this.#locks + lockCount(token) > MAX_BATCH_LOCKS;
  }

  /** One statement cannot move a key or a permit twice. */
  clashesWith(token: FencingToken): boolean {
    return token.keys.some((key) => this.#tokens.get(key)?.some((other) => !canShareKey(token, other)));
  }

  add(token: FencingToken): void {
    for (const key of token.keys) this.#tokens.getOrInsert(key, []).push(token);
    this.#locks += lockCount(token);
  }
}

function canShareKey(one: FencingToken, other: FencingToken): boolean {
  if (one.mode !== 'shared' || other.mode !== 'shared') return false;
  return !one.permits?.some((permit) => other.permits?.includes(permit));
}

/** A permit takes its own lock and that of its last holder. */
function lockCount({ keys, permits = [] }: FencingToken): number {
  return keys.length + 2 * permits.length;
}

/** Claims the tokens without waiting for any guard. Read its row with `refusalsOf`. */
export function tryClaimsCall(schema: string, tokens: readonly FencingToken[], timeoutMs: number): Call {
  const [first] = tokens;
  if (first && tokens.length === 1 && hasOneExclusiveKey(first)) {
    return {
      text: `call ${schema}.fence_claim_one($1, $2, $3, $4, null)`,
      values: [first.keys[0], first.value, first.owner, timeoutMs],
    };
  }
  const claims: number[] = [];
  const keys: string[] = [];
  const values: number[] = [];
  const owners: string[] = [];
  const permits: (string | null)[] = [];
  tokens.forEach((token, index) => {
    for (const key of token.keys) {
      claims.push(index);
      keys.push(key);
      values.push(token.value);
      owners.push(token.owner);
      permits.push(permitsArgument(token));
    }
  });
  return {
    text: `select ${schema}.fence_claim_many($1, $2, $3, $4, $5, $6) as refusals`,
    values: [claims, keys, values, owners, permits, timeoutMs],
  };
}

export interface TryClaimsRow {
  refusals: string | null;
}

/** The token at index `claim` is stale if `current` is not below it, and otherwise met a guard. */
export interface Refusal {
  claim: number;
  key: string;
  current: number;
  /** Postgres's clock, in milliseconds. */
  now: number;
}

export function refusalsOf(row: TryClaimsRow | undefined): Refusal[] {
  return JSON.parse(row?.refusals ?? '[]');
}

export interface Contest {
  /** On Postgres's clock, so that a statement that is delayed gains no time by it. */
  deadline: Date;
  waitMs: number;
  /** Whether to end the older holders' backends first. */
  evicting: boolean;
}

/** Claims one token, waiting in Postgres for the guards in its way. */
export function contestCall(schema: string, token: FencingToken, contest: Contest): Call {
  const waitUntil = `least($5::timestamptz, clock_timestamp() + $6::float8 * interval '1 ms')`;
  const evictBefore = contest.evicting ? '$5' : 'null';
  return {
    text: `select ${schema}.fence_contest($1, $2, $3, $4, ${evictBefore}, ${waitUntil}) as evicted`,
    values: [
      ...tokenArguments(token),
      permitsArgument(token),
      contest.deadline.toISOString(),
      Math.ceil(contest.waitMs),
    ],
  };
}

/** The backends that a `contestCall` ended, from its row or from the error that it failed with. */
export function evictedPids(outcome: unknown): readonly number[] {
  if (outcome instanceof FenceBusyError) return outcome.evicted;
  return JSON.parse((outcome as { evicted?: string | null } | undefined)?.evicted ?? '[]');
}
