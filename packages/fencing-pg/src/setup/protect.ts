import { checkFlag, checkIdentifier, checkOptions, checkText, invalid } from '../arguments.ts';
import type { Database } from '../connection/database.ts';
import { Session } from '../connection/session.ts';
import { MAX_KEY_BYTES } from '../token.ts';
import { requireInstalled } from './install.ts';

/** Names are matched as text, never parsed. A table whose own name has a dot in it comes first. */
const FIND_TABLE = `
  select c.oid::text from pg_class c join pg_namespace n on n.oid = c.relnamespace
  where c.relkind in ('r', 'p')
    and (c.relname = $1::text and pg_table_is_visible(c.oid) or n.nspname || '.' || c.relname = $1::text)
  order by c.relname = $1::text desc limit 1`;

/** A table, and how each of its rows maps to a key. */
export interface ProtectOptions {
  /** `table` or `schema.table`, as Postgres stores the names, without quotes. */
  table: string;
  /** The key's parts, joined as text: `['account:', { column: 'id' }]`. */
  key: readonly (string | { column: string })[];
  /** Whether shared tokens may write too. Sharers are not kept apart from each other. Default: no. */
  allowShared?: boolean;
}

/** A protected table, in the terms that `protect` takes. */
export interface ProtectedTable extends Required<ProtectOptions> {
  /** It still has the triggers of release 0.1. They protect it, but slowly: call `protect` again. */
  outdated: boolean;
}

export async function protect(database: Database, options: ProtectOptions): Promise<void> {
  checkOptions('options', options, ['table', 'key', 'allowShared']);
  const { table, key, allowShared = false } = options;
  const routine = checkFlag('allowShared', allowShared) ? 'protect_shared' : 'protect';
  if (!Array.isArray(key) || key.length === 0) {
    throw invalid('key', "a list of parts, such as ['account:', { column: 'id' }]", key);
  }
  const parts = Array.from(key, (part) =>
    typeof part === 'string'
      ? part && checkText('key', part, MAX_KEY_BYTES)
      : { column: checkIdentifier('The column of each part of key', part?.column) },
  );
  await callOnTable(database, table, `${routine}($1::oid, $2)`, [JSON.stringify(parts)]);
}

export async function unprotect(database: Database, options: Pick<ProtectOptions, 'table'>): Promise<void> {
  checkOptions('options', options, ['table', 'key', 'allowShared']);
  await callOnTable(database, options.table, 'unprotect($1::oid)', []);
}

export async function protectedTables({ pool, schema }: Database): Promise<ProtectedTable[]> {
  const sql = `
    select json_agg(json_build_object(
      'table', n.nspname || '.' || c.relname, 'key', p.key, 'allowShared', p.allow_shared, 'outdated', p.is_outdated
    ) order by n.nspname, c.relname)::text as tables
    from ${schema}.protected_tables() p
    join pg_class c on c.oid = p.target join pg_namespace n on n.oid = c.relnamespace`;
  const row = await Session.use(pool, (session) => session.call<{ tables: string | null }>(sql));
  return JSON.parse(row?.tables ?? '[]');
}

function callOnTable({ pool, schema }: Database, table: string, call: string, values: string[]) {
  checkText('table', table, MAX_KEY_BYTES);
  return Session.use(pool, async (session) => {
    await requireInstalled(session, schema);
    const found = await session.call<{ oid: string }>(FIND_TABLE, [table]);
    if (!found) throw invalid('table', 'the name of an existing table', table);
    // A missing column or a missing right is about the user's table, and Postgres says it best.
    await session.call(`select ${schema}.${call}`, [found.oid, ...values], false);
  });
}
