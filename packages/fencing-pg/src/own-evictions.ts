// Postgres does not tell an ended backend who ended it. But a process knows its own claims, and so can
// tell a caller that it has evicted itself, by locking a key again inside a transaction guarded for it.
import type { FencingToken } from './token.ts';

const REMEMBERED = 64;
/** How soon after a claim the error of the backend that it ended has surely been read. */
const RECENT_MS = 5000;

const ENDED = 'its backend was ended, as it is when a newer holder claims the key.';
const ADVICE =
  'Locks are not re-entrant by default: pass the token on, or lock before the transaction begins.';

const evictions: { token: FencingToken; atMs: number }[] = [];

/** To be called before a claim of this process ends the backends in its way. */
export function noteEviction(token: FencingToken): void {
  evictions.unshift({ token, atMs: performance.now() });
  evictions.splice(REMEMBERED);
}

/** Why a transaction that was guarded with these tokens has been terminated. */
export function evictionReason(...guarded: FencingToken[]): string {
  for (const { token } of evictions) {
    const key = guarded
      .filter(({ value }) => value < token.value)
      .flatMap(({ keys }) => keys)
      .find((key) => token.keys.includes(key));
    if (key === undefined) continue;
    return `this process locked ${JSON.stringify(key)} again while it was open, or forced its release, which ended it. ${ADVICE}`;
  }
  return ENDED;
}

/** The same, for an error that does not show which transaction it came from. */
export function unplacedEvictionReason(): string {
  const [latest] = evictions;
  if (!latest || performance.now() - latest.atMs > RECENT_MS) return ENDED;
  const key = JSON.stringify(latest.token.keys[0]);
  return `${ENDED} Just before, this process locked ${key} again over an open transaction, or forced its release. ${ADVICE}`;
}
