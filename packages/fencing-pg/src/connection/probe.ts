import type pg from 'pg';
import type { Exchange } from './connection.ts';
import { PgConnection } from './pg-connection.ts';

/** For logging in, and again for each answer. */
export const PROBE_TIMEOUT_MS = 4000;
const COMPARED_CHARACTERS = 500;

/** A role set by the application may not see, or end, the backends of the role that logged in. */
const AS_SESSION_USER = { text: "select pg_catalog.set_config('role', 'none', true)" };

/** $1 is the pid that the probe was told at login. If that is not its own, a pooler made the pids up. */
const IS_DIRECT = '$1::int = pg_backend_pid()';
const WAITS_FOR_CLIENT = "coalesce(wait_event, '') in ('ClientRead', 'ClientWrite')";
const OUR_BACKENDS = `pg_catalog.pg_stat_activity
  where datname = current_database() and usename = session_user and pid <> pg_backend_pid()`;

/** Behind a pooler, the backend is one that has been running any of the exchange's statements for a while. */
const FIND_WORKING = `
  select from ${OUR_BACKENDS} and not ${WAITS_FOR_CLIENT} and case
    when ${IS_DIRECT} then pid = $2
    when state = 'disabled' then true
    else coalesce(xact_start, query_start) < clock_timestamp() - interval '500 ms'
      and exists (select from unnest($3::text[]) t where starts_with(t, left(query, ${COMPARED_CHARACTERS})))
  end`;

/** After a failover the pid can be a stranger's, so the backend must also look abandoned. */
const END_ABANDONED = `
  select pg_terminate_backend(pid) from ${OUR_BACKENDS} and ${IS_DIRECT} and pid = $2
    and ${WAITS_FOR_CLIENT} and xact_start is not null and state_change < clock_timestamp() - interval '1 s'`;

/** Asks Postgres, over one connection, what has become of others. */
export class Probe {
  readonly #connection: PgConnection;
  readonly close: () => void;

  constructor(client: pg.ClientBase, close: () => void) {
    this.#connection = PgConnection.of(client);
    this.close = close;
  }

  /** Whether a backend is working on the exchange, rather than gone or waiting for its client. */
  async isWorking(processId: number, { before = [], statement, after = [] }: Exchange): Promise<boolean> {
    // A character can take two code units.
    const texts = [...before, statement, ...after].map(({ text }) => text.slice(0, 2 * COMPARED_CHARACTERS));
    return (await this.#ask(FIND_WORKING, [processId, texts])) > 0;
  }

  /** The backend has not seen its client go, and its open transaction would keep its rows locked. */
  async endAbandoned(processId: number): Promise<void> {
    await this.#ask(END_ABANDONED, [processId]);
  }

  async #ask(text: string, values: unknown[]): Promise<number> {
    const connection = this.#connection;
    const timer = setTimeout(() => connection.abandon(new Error('no answer')), PROBE_TIMEOUT_MS);
    const statement = { text, values: [connection.processId, ...values] };
    const outcome = await connection.send({ before: [AS_SESSION_USER], statement });
    clearTimeout(timer);
    if ('error' in outcome) throw outcome.error;
    return outcome.result.rows.length;
  }
}
