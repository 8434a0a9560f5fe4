// The text, arguments and replies of the calls to the fence's SQL. No other file knows its signatures.
import pg from 'pg';
import { type FencingToken, tokenArguments } from './token.ts';

export interface Call<Value = unknown> {
  readonly text: string;
  readonly values: Value[];
}

/** `note` is false if this token's write has only just been noted for prune. */
export function guardCall(schema: string, token: FencingToken, note = true): Call<string> {
  const { keys, value, owner } = token;
  if (keys.length > 1) return { text: `select ${schema}.guard($1, $2, $3)`, values: tokenArguments(token) };
  return {
    text: `call ${schema}.fence_guard_key($1, $2, $3, $4)`,
    values: [keys[0] as string, String(value), owner, note ? 't' : 'f'],
  };
}

/** The guard with its values quoted, for where parameters cannot be sent. */
export function guardSql(schema: string, token: FencingToken): string {
  return `select ${schema}.guard(${tokenArguments(token).map(pg.escapeLiteral).join(', ')})`;
}

/** Each key takes a slot in Postgres's lock table, which all sessions share: 6,400 by default. */
const MAX_BATCH_KEYS = 128;

/** Decides which tokens may be claimed in one `tryClaimsCall`. */
export class BatchRoom {
  readonly #keys = new Set<string>();

  isFullFor(token: FencingToken): boolean {
    return this.#keys.size > 0 && this.#keys.size + token.keys.length > MAX_BATCH_KEYS;
  }

  /** One statement cannot move a key twice, so a second claim of a key waits for the next batch. */
  clashesWith(token: FencingToken): boolean {
    return token.keys.some((key) => this.#keys.has(key));
  }

  add(token: FencingToken): void {
    for (const key of token.keys) this.#keys.add(key);
  }
}

/** Claims the tokens without waiting for any guard. Read its row with `refusalsOf`. */
export function tryClaimsCall(schema: string, tokens: readonly FencingToken[], timeoutMs: number): Call {
  const claims: number[] = [];
  const keys: string[] = [];
  const values: number[] = [];
  const owners: string[] = [];
  tokens.forEach((token, index) => {
    for (const key of token.keys) {
      claims.push(index);
      keys.push(key);
      values.push(token.value);
      owners.push(token.owner);
    }
  });
  return {
    text: `select ${schema}.fence_try_claims($1, $2, $3, $4, $5) as refusals`,
    values: [claims, keys, values, owners, timeoutMs],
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

/** Highest fence first. */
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
  // One statement, so that the old holder has no round trip in which to begin another transaction.
  const text =
    `select ${contest.evicting ? `${schema}.evict($1, $2, $3, $4), ` : ''}` +
    `${schema}.claim($1, $2, $3, least($4, clock_timestamp() + $5::float8 * interval '1 ms'))`;
  const values = [...tokenArguments(token), contest.deadline.toISOString(), Math.ceil(contest.waitMs)];
  return { text, values };
}
