import type pg from 'pg';
import { PgConnection } from './pg-connection.ts';

/** For logging in, and again for each answer. */
export const PROBE_TIMEOUT_MS = 4000;
const COMPARED_CHARACTERS = 500;

/** A role set by the application may not see, or end, the backends of the role that logged in. */
const AS_SESSION_USER = { text: "select pg_catalog.set_config('role', 'none', true)" };

/**
 * Whether the pid in $1 can be relied on: $2 says so, or the pid that the probe was told at login, $3,
 * is really its own, so that no pooler is making them up.
 */
const PID_IS_REAL = '($2::boolean or $3::int = pg_backend_pid())';
const WAITS_FOR_CLIENT = "coalesce(wait_event, '') in ('ClientRead', 'ClientWrite')";
const OUR_BACKENDS = `pg_catalog.pg_stat_activity
  where datname = current_database() and usename = session_user and pid <> pg_backend_pid()`;

/** Without a real pid, the backend is one that has been running any of the exchange's statements for a while. */
const FIND_RUNNING = `
  select from ${OUR_BACKENDS} and not ${WAITS_FOR_CLIENT} and case
    when ${PID_IS_REAL} then pid = $1
    when state = 'disabled' then true
    else coalesce(xact_start, query_start) < clock_timestamp() - interval '500 ms'
      and exists (select from unnest($4::text[]) t where starts_with(t, left(query, ${COMPARED_CHARACTERS})))
  end`;

/**
 * The application's connection may have another role or route than the probe's, or no known pid. But a guard
 * is slow for only two reasons. It may be behind an earlier statement of its transaction, which without a pid
 * can be any that is older than the guard ($2). Or it waits for a lock, and then so does a statement whose
 * text is a guard's, or is hidden from us.
 */
const FIND_GUARDING = `
  select from ${OUR_BACKENDS} and not ${WAITS_FOR_CLIENT} and case
    when exists (select from pg_catalog.pg_stat_activity a where a.pid = $1) then pid = $1
    else xact_start < clock_timestamp() - $2::float8 * interval '1 ms'
  end
  union all
  select from pg_catalog.pg_locks join pg_catalog.pg_stat_activity using (pid)
  where not granted and waitstart < clock_timestamp() - interval '500 ms' and datname = current_database()
    and (query like '%guard%' or coalesce(state, 'disabled') = 'disabled')`;

/** After a failover the pid can be a stranger's, so the backend must also look abandoned. */
const END_ABANDONED = `
  select pg_terminate_backend(pid) from ${OUR_BACKENDS} and ${PID_IS_REAL} and pid = $1
    and ${WAITS_FOR_CLIENT} and xact_start is not null and state_change < clock_timestamp() - interval '1 s'`;

/** What is known of the backend at the other end of a connection. */
export interface Backend {
  readonly pid: number | undefined;
  /** Whether Postgres gave the pid. One that was told at login may be a pooler's invention. */
  readonly isCertain: boolean;
}

/** Asks Postgres, over one connection, what has become of others. */
export class Probe {
  readonly #connection: PgConnection;
  readonly close: () => void;

  constructor(client: pg.ClientBase, close: () => void) {
    this.#connection = PgConnection.of(client);
    this.close = close;
  }

  /** Whether the backend is working on one of the statements, rather than gone or waiting for its client. */
  async isRunning(backend: Backend, statements: string[]): Promise<boolean> {
    // A character can take two code units.
    const texts = statements.map((text) => text.slice(0, 2 * COMPARED_CHARACTERS));
    return (await this.#ask(FIND_RUNNING, [...this.#identify(backend), texts])) > 0;
  }

  async mayBeGuarding({ pid }: Backend, ageMs: number): Promise<boolean> {
    return (await this.#ask(FIND_GUARDING, [pid, ageMs])) > 0;
  }

  /** The backend has not seen its client go, and its open transaction would keep its rows locked. */
  async endAbandoned(backend: Backend): Promise<void> {
    await this.#ask(END_ABANDONED, this.#identify(backend));
  }

  #identify({ pid, isCertain }: Backend): unknown[] {
    return [pid, isCertain, this.#connection.backend.pid];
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
