import type pg from 'pg';
import { type Call, guardCall } from '../calls.ts';
import type { ConnectionPool } from '../connection/connection.ts';
import type { Request, Session } from '../connection/session.ts';
import { SERIALIZATION_FAILURE, sqlstate } from '../connection/sqlstate.ts';
import { publishRefusal } from '../diagnostics.ts';
import type { FencingToken } from '../token.ts';

/** How finely Postgres notes a holder's last write, for prune. */
const NOTE_MS = 100;

/** Where, and under what, a statement or a transaction is to run. */
export interface GuardedWrite {
  readonly pool: ConnectionPool;
  /** How many fenced transactions on that pool the caller is inside. */
  readonly depth: number;
  readonly token: FencingToken;
  readonly guard: Call<string>;
}

/** Makes guard calls. It remembers the last moment's holders, to spare Postgres looking for their notes. */
export function guardCalls(schema: string): (token: FencingToken) => Call<string> {
  const noted = new Map<string, FencingToken>();
  let notedAt = 0;
  return (token) => {
    if (token.keys.length > 1) return guardCall(schema, token);
    const key = token.keys[0] as string;
    const now = performance.now();
    if (now - notedAt > NOTE_MS) {
      noted.clear();
      notedAt = now;
    }
    const last = noted.get(key);
    noted.set(key, token);
    return guardCall(schema, token, last?.value !== token.value || last.owner !== token.owner);
  };
}

/** Sends a request whose guard is its own statement, or else a step before that, and publishes a refusal. */
export async function sendGuard(
  session: Session,
  token: FencingToken,
  request: Request,
): Promise<pg.QueryResult> {
  session.guardedBy = token;
  try {
    return await session.send(request);
  } catch (error) {
    if (guardFailed(session, request)) publishRefusal(token, error);
    throw error;
  }
}

/**
 * Sends the request that opens a transaction with its guard. Above READ COMMITTED, a guard that
 * waited for a claim can say only that the fence has moved. None of the user's SQL has run by then,
 * so asking again is safe, and tells how.
 */
export function startGuarded(
  session: Session,
  token: FencingToken,
  request: Request,
): Promise<pg.QueryResult> {
  return sendGuard(session, token, request).catch(async (error) => {
    if (sqlstate(error) !== SERIALIZATION_FAILURE || !guardFailed(session, request)) throw error;
    await session.rollback();
    return sendGuard(session, token, request);
  });
}

function guardFailed(session: Session, request: Request): boolean {
  return request.own || session.failedEarly;
}
