import type pg from 'pg';
import { guardCall } from '../calls.ts';
import type { Step } from '../connection/pipeline.ts';
import type { Request, Session } from '../connection/session.ts';
import { SERIALIZATION_FAILURE, sqlstate } from '../connection/sqlstate.ts';
import type { FencingToken } from '../token.ts';

/** How finely Postgres notes a holder's last write, for prune. */
const NOTE_MS = 100;

export type GuardStep = (token: FencingToken) => Step;

/** Makes guard calls. It remembers the last moment's tokens, to spare Postgres looking for their notes. */
export function guardSteps(schema: string): GuardStep {
  const noted = new Map<string, number>();
  let notedAt = 0;
  return (token) => {
    const { keys, value } = token;
    if (keys.length > 1) return guardCall(schema, token);
    const key = keys[0] as string;
    const now = performance.now();
    if (now - notedAt > NOTE_MS) {
      noted.clear();
      notedAt = now;
    }
    const note = noted.get(key) !== value;
    noted.set(key, value);
    return guardCall(schema, token, note);
  };
}

/**
 * Sends the request that opens a transaction with its guard. Above READ COMMITTED, a guard that
 * waited for a claim can say only that the fence has moved. None of the user's SQL has run by then,
 * so asking again is safe, and tells how.
 */
export async function startGuarded(session: Session, request: Request): Promise<pg.QueryResult> {
  try {
    return await session.send(request);
  } catch (error) {
    if (sqlstate(error) !== SERIALIZATION_FAILURE || !(request.own || session.failedEarly)) throw error;
    await session.rollback();
    return session.send(request);
  }
}
