// An exclusive turn reads a value, computes in the client and writes the result back blindly, so that only
// the lock and the fence stand between it and a lost update. Nothing keeps sharers apart, so they add to the
// value in the database, and it is an exclusive turn beside them that would lose their writes.
import type pg from 'pg';
import type { Random } from '../random.ts';
import type { History, Turn, Workload } from './history.ts';

const named = (kind: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${kind}:${index}`);
const COUNTERS = named('counter', 3);
const SETS = named('set', 3);
const ACCOUNTS = named('account', 8);
const TENANTS = named('tenant', 2);
const LEADERS = named('leader', 1);

export const KEYS = [...COUNTERS, ...SETS, ...ACCOUNTS, ...TENANTS, ...LEADERS];
export const INITIAL_VALUES = Object.fromEntries(KEYS.map((key) => [key, ACCOUNTS.includes(key) ? 1000 : 0]));

/** A set's value is its size. Its members are kept in pages, so that an append rewrites only the last. */
const PAGE_SIZE = 50;

const PERMITS = 3;
const LOOPS_PER_WORKER = 4;

export const EXCLUSIVE_WORKLOADS: Workload[] = ['counter', 'transfer', 'set', 'rebuild'];
/** Permits are listed twice, so that they often run out. */
export const ALL_WORKLOADS: Workload[] = [...EXCLUSIVE_WORKLOADS, 'share', 'permit', 'permit', 'leader'];

export type Plan = Pick<Turn, 'workload' | 'keys' | 'changes' | 'mode' | 'semaphore'>;

interface Cell {
  value: number;
  version: number;
  members: string[] | null;
}

/** The workloads that each of a worker's loops picks from. A campaign waits without limit, so it has its own. */
export function loopsFor(workloads: Workload[]): Workload[][] {
  const others = workloads.filter((workload) => workload !== 'leader');
  const loops: Workload[][] = Array.from({ length: LOOPS_PER_WORKER }, () => others);
  return workloads.includes('leader') ? [...loops, ['leader']] : loops;
}

export function plan(workload: Workload, random: Random): Plan {
  const addOne = (keys: string[]) => ({ workload, keys: [random.pick(...keys)], changes: [1] });
  switch (workload) {
    case 'counter':
      return addOne(COUNTERS);
    case 'set':
      return addOne(SETS);
    case 'leader':
      return addOne(LEADERS);
    case 'rebuild':
      return addOne(TENANTS);
    case 'share':
      return { ...addOne(TENANTS), mode: 'shared' };
    case 'permit':
      return {
        ...addOne(TENANTS),
        mode: 'shared',
        semaphore: { limit: PERMITS, weight: random.pick(1, 1, 2) },
      };
    case 'transfer': {
      const amount = random.integer(1, 50);
      return { workload, keys: random.sample(ACCOUNTS, 2), changes: [-amount, amount] };
    }
  }
}

export async function createTables(db: pg.Pool): Promise<void> {
  await db.query(`
    drop table if exists cells, pages, commits;
    create table cells (key text primary key, value int not null, version int not null default 0);
    create table pages (key text, page int, members text[] not null, primary key (key, page));
    create table commits (turn text, key text, version int, read_version int)`);
  await db.query('insert into cells select key, value::int from json_each_text($1)', [INITIAL_VALUES]);
}

export async function read(db: pg.Pool, keys: string[]): Promise<Cell[]> {
  const { rows } = await db.query<Cell>(
    `select value, version, members
     from cells left join pages on pages.key = cells.key and page = value / ${PAGE_SIZE}
     where cells.key = any($1) order by array_position($1, cells.key)`,
    [keys],
  );
  return rows;
}

/** One statement that stores the new values and records its own place in each key's order of commits. */
export function writeStatement(
  { id, workload, keys, changes, mode }: Turn,
  cells: Cell[],
): [string, unknown[]] {
  if (mode === 'shared') {
    const sql = `
      with written as (
        update cells set value = value + $3, version = version + 1 where key = $2 returning key, version
      )
      insert into commits select $1, key, version, version - 1 from written`;
    return [sql, [id, keys[0], changes[0]]];
  }
  const rows = cells.map(({ value, version, members }, index) => ({
    key: keys[index],
    value: value + (changes[index] as number),
    read_version: version,
    page: Math.floor(value / PAGE_SIZE),
    members: workload === 'set' ? [...(members ?? []), id] : null,
  }));
  const sql = `
    with next as (
      select * from json_to_recordset($2) as (key text, value int, read_version int, page int, members text[])
    ), paged as (
      insert into pages select key, page, members from next where members is not null
      on conflict (key, page) do update set members = excluded.members
    ), written as (
      update cells set value = next.value, version = version + 1 from next where cells.key = next.key
      returning cells.key, version, read_version
    )
    insert into commits select $1, key, version, read_version from written`;
  return [sql, [id, JSON.stringify(rows)]];
}

/** Reads it all in one snapshot. */
export async function finalState(db: pg.Pool): Promise<Pick<History, 'commits' | 'finalValues' | 'members'>> {
  const { rows } = await db.query(`select
    (select coalesce(json_agg(c), '[]') from (select turn, key, version, read_version as "readVersion" from commits) c) as commits,
    (select json_object_agg(key, value) from cells) as "finalValues",
    array(select unnest(members) from pages) as members`);
  return rows[0];
}
