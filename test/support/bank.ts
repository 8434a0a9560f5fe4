import pg from 'pg';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { createFence, type FenceOptions, type FencingToken } from '../../packages/fencing-pg/src/index.ts';
import { type PostgresOptions, type PostgresServer, startPostgres, until } from '../servers/index.ts';
import { addAccounts } from './accounts.ts';

export interface Bank {
  accounts: { id: number; balance: number };
}

export const DEPOSIT = 'update accounts set balance = balance + 1 where id = 1';

/** An upsert, so that a late write would also bring a deleted row back. */
export const SET_BALANCE = 'insert into accounts values (1, $1) on conflict (id) do update set balance = $1';

export function token(value: number, keys: string | string[] = 'account:1', owner = `owner-${value}`) {
  return { keys: [keys].flat(), value, owner };
}

/** One server for the calling test file or `describe` block. */
export function usePostgres(options?: PostgresOptions) {
  let template: ReturnType<PostgresServer['createTemplate']> | undefined;
  const shared = {
    server: undefined as unknown as PostgresServer,
    async openBank(fenceOptions?: BankOptions) {
      if (fenceOptions?.schema) return openBank(await shared.server.createDatabase(), fenceOptions);
      return openBank(await shared.createFencedDatabase(), fenceOptions);
    },
    /** Copying a database that has the fence takes half as long as installing one in a new database. */
    async createFencedDatabase() {
      template ??= shared.server.createTemplate(installFence);
      const createCopy = await template;
      return createCopy();
    },
  };
  beforeAll(async () => {
    shared.server = await startPostgres(options);
  });
  afterAll(() => shared.server.stop());
  return shared;
}

async function installFence(url: string): Promise<void> {
  const pool = new pg.Pool({ connectionString: url });
  await createFence({ pool }).install();
  await pool.end();
}

type Options = Omit<FenceOptions, 'pool'> & { poolConfig?: pg.PoolConfig };
type BankOptions = Options & { balances?: Record<number, number> };

/** A fence on a pool of its own, which ends with the test. */
export function connect(url: string, { poolConfig, ...options }: Options = {}) {
  const pool = new pg.Pool({ connectionString: url, ...poolConfig });
  onTestFinished(() => pool.end());
  return { pool, fence: createFence<Bank>({ pool, ...options }) };
}

/** Installs a fence and the accounts, by default two empty ones. `admin` looks on from another pool. */
export async function openBank(url: string, { balances = { 1: 0, 2: 0 }, ...options }: BankOptions = {}) {
  const admin = connect(url, { schema: options.schema, poolConfig: { max: 30 } });
  await admin.fence.install();
  await addAccounts(admin.pool, balances);
  await admin.pool.query('alter table accounts add check (balance >= 0)');
  const rows = async (sql: string, params?: unknown[]) => (await admin.pool.query(sql, params)).rows;
  const backends = (condition: string) =>
    rows(`select pid from pg_stat_activity where datname = current_database() and ${condition}`);

  /** A connection that is closed with the test. */
  async function client() {
    const client = new pg.Client(url).on('error', () => {});
    onTestFinished(() => client.end());
    await client.connect();
    return client;
  }

  return {
    ...connect(url, options),
    url,
    admin,
    rows,
    backends,
    client,
    balance: async (id = 1) => (await rows('select balance from accounts where id = $1', [id]))[0]?.balance,
    fenceOf: async (key = 'account:1') =>
      (await rows('select token::float8 from fencing.fences where key = $1', [key]))[0]?.token,
    untilWaiting: (count = 1) =>
      until('a lock wait', async () => (await backends("wait_event_type = 'Lock'")).length >= count),
    /** Claims the token and leaves a transaction open under it. */
    async hold(held: FencingToken) {
      await admin.fence.claim(held);
      const holder = await client();
      await holder.query('begin');
      await admin.fence.guard(held, holder);
      const { pid } = (await holder.query('select pg_backend_pid() as pid')).rows[0];
      return Object.assign(holder, { pid });
    },
  };
}

/** The same database, as a new role without any rights. */
export async function asRole(url: string, role: string) {
  await connect(url).pool.query(`create role ${pg.escapeIdentifier(role)} login password 'role-secret'`);
  return Object.assign(new URL(url), { username: role, password: 'role-secret' }).href;
}
