import type pg from 'pg';
import { PgConnection } from './pg-connection.ts';

/** For logging in, and again for each answer. */
export const PROBE_TIMEOUT_MS = 4000;
/** How long after a request was sent its transaction may have begun, if its backend is to be ended. */
const ARRIVAL_MS = 500;

/** A role set by the application may not see, or end, the backends of the role that logged in. */
const AS_SESSION_USER = { text: "select pg_catalog.set_config('role', 'none', true)" };

const WAITS_FOR_CLIENT = "coalesce(wait_event, '') in ('ClientRead', 'ClientWrite')";
const OUR_BACKENDS = `pg_catalog.pg_stat_activity
  where datname = current_database() and usename = session_user and pid <> pg_backend_pid()`;

const IS_THE_BACKEND = `(pid = $1 or pid in (
  select l.pid from pg_catalog.pg_locks l
  where l.locktype = 'advisory' and l.objsubid = 2 and array[l.classid, l.objid] = $2::oid[]))`;

const FIND_RUNNING = `select from ${OUR_BACKENDS} and ${IS_THE_BACKEND} and not ${WAITS_FOR_CLIENT}`;

/**
 * The application's connection may have another role or route than the probe's, or no known pid. But a guard
 * is slow for only two reasons: it is behind an earlier statement of its transaction, or it waits for a lock.
 * Without a pid, that transaction can be any that is older than the guard ($2), so newer ones never prolong the
 * wait. Of another role's backend, Postgres shows only when it began to wait.
 */
const FIND_GUARDING = `
  select from ${OUR_BACKENDS} and not ${WAITS_FOR_CLIENT} and case
    when exists (select from pg_catalog.pg_stat_activity a where a.pid = $1) then pid = $1
    else xact_start < clock_timestamp() - $2::float8 * interval '1 ms'
  end
  union all
  select from pg_catalog.pg_locks join pg_catalog.pg_stat_activity using (pid)
  where not granted and datname = current_database()
    and (query like '%guard%' or coalesce(state, 'disabled') = 'disabled')
    and (pid = $1 or coalesce(xact_start, waitstart) < clock_timestamp() - $2::float8 * interval '1 ms')`;

/** After a failover the pid can be a stranger's, whose transaction is then younger than the request ($3). */
const END_ABANDONED = `
  select pg_terminate_backend(pid) from ${OUR_BACKENDS} and ${IS_THE_BACKEND}
    and ${WAITS_FOR_CLIENT} and state_change < clock_timestamp() - interval '1 s'
    and xact_start < clock_timestamp() - $3::float8 * interval '1 ms'`;

/** What is known of the backend at the other end of a connection: its pid, its mark, or neither. */
export interface Backend {
  /** As told at login. Behind a pooler it is made up. */
  readonly pid?: number;
  /** The two keys of an advisory lock that only its transaction holds. */
  readonly mark?: readonly number[];
  /** When it was sent the request, on the `performance.now()` clock. */
  readonly sentAt: number;
}

/** Asks Postgres, over one connection, what has become of others. */
export class Probe {
  readonly #connection: PgConnection;
  readonly close: () => void;

  constructor(client: pg.ClientBase, close: () => void) {
    this.#connection = PgConnection.of(client);
    this.close = close;
  }

  /** Whether the backend is working, rather than gone or waiting for its client. */
  async isRunning({ pid, mark }: Backend): Promise<boolean> {
    return (await this.#ask(FIND_RUNNING, [pid, mark])) > 0;
  }

  async mayBeGuarding({ pid }: Backend, ageMs: number): Promise<boolean> {
    return (await this.#ask(FIND_GUARDING, [pid, ageMs])) > 0;
  }

  /** The backend has not seen its client go, and its open transaction would keep its rows locked. */
  async endAbandoned({ pid, mark, sentAt }: Backend): Promise<void> {
    if (mark) {
      await this.#ask(END_ABANDONED, [null, mark, 0]);
    } else if (this.#connection.isDirect) {
      await this.#ask(END_ABANDONED, [pid, null, performance.now() - sentAt - ARRIVAL_MS]);
    }
  }

  async #ask(text: string, values: unknown[]): Promise<number> {
    const connection = this.#connection;
    const timer = setTimeout(() => connection.abandon(new Error('no answer')), PROBE_TIMEOUT_MS);
    const outcome = await connection.send({ before: [AS_SESSION_USER], statement: { text, values } });
    clearTimeout(timer);
    if ('error' in outcome) throw outcome.error;
    return outcome.result.rows.length;
  }
}
