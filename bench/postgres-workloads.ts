import { createFence } from '@fenced-redlock/fencing-pg';
import pg from 'pg';
import { addAccounts } from '../test/support/accounts.ts';
import { OURS, openLock } from './locks.ts';
import type { Assignment, Operation } from './workloads.ts';

interface Database {
  accounts: { id: number; balance: number };
}

const POOL_SIZE = 16;
const READ = 'select balance from accounts where id = $1';
const WRITE = 'update accounts set balance = $1 where id = $2';

/** Gives each caller an account of its own. */
async function prepareWorker(assignment: Assignment) {
  const { database, callers, worker, library, nodes } = assignment;
  const pool = new pg.Pool({ connectionString: database, max: POOL_SIZE, idleTimeoutMillis: 0 });
  const fence = createFence<Database>({ pool });
  await fence.install();
  await pool.query('create table if not exists own_fences (key text primary key, token bigint not null)');
  const firstId = worker * 10_000;
  await addAccounts(
    pool,
    Object.fromEntries(Array.from({ length: callers + 1 }, (_, i) => [firstId + i, 0])),
  );
  const lock = () => openLock(library, nodes, assignment, fence);
  return { pool, fence, lock, idOf: (caller: number) => firstId + caller };
}

type Bank = Awaited<ReturnType<typeof prepareWorker>>;
type Token = Parameters<Bank['fence']['claim']>[0];

async function inTransaction(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => Promise<unknown>,
): Promise<void> {
  const client = await pool.connect();
  await client.query('begin');
  await work(client);
  await client.query('commit');
  client.release();
}

/** Writes over and over under tokens that stay current. */
const writing =
  (write: (bank: Bank, token: Token, balance: number, id: number) => Promise<unknown>) =>
  async (assignment: Assignment): Promise<Operation> => {
    const bank = await prepareWorker(assignment);
    const tokens = Array.from({ length: assignment.callers }, (_, caller) => ({
      keys: [`account:${bank.idOf(caller)}`],
      value: Date.now() * 1000,
      owner: OURS,
    }));
    await Promise.all(tokens.map((token) => bank.fence.claim(token)));
    let balance = 0;
    return (caller) => write(bank, tokens[caller] as Token, balance++, bank.idOf(caller));
  };

/** Locks an account, adds 1 to it, and releases. */
const depositing =
  (deposit: (bank: Bank, held: Token, id: number) => Promise<unknown>) =>
  async (assignment: Assignment): Promise<Operation> => {
    const bank = await prepareWorker(assignment);
    const lock = bank.lock();
    return async (caller) => {
      const id = bank.idOf(caller);
      const held = await lock.acquire([`account:${id}`]);
      await deposit(bank, held as unknown as Token, id);
      await held.release();
    };
  };

const nextBalance = async (pool: pg.Pool, id: number): Promise<number> =>
  (await pool.query(READ, [id])).rows[0].balance + 1;

export const POSTGRES_WORKLOADS = {
  fencedWrite: writing(({ fence }, token, balance, id) => fence.fencedUpdate(token, WRITE, [balance, id])),
  plainWrite: writing(({ pool }, _, balance, id) => pool.query(WRITE, [balance, id])),
  fencedKyselyWrite: writing(({ fence }, token, balance, id) =>
    fence.fencedUpdate(token, (db) => db.updateTable('accounts').set({ balance }).where('id', '=', id)),
  ),

  fencedTransaction: writing(({ fence }, token, balance, id) =>
    fence.fencedTransaction(token, async ({ query }) => {
      await query(READ, [id]);
      await query(WRITE, [balance, id]);
    }),
  ),
  plainTransaction: writing(({ pool }, _, balance, id) =>
    inTransaction(pool, async (client) => {
      await client.query(READ, [id]);
      await client.query(WRITE, [balance, id]);
    }),
  ),

  fencedDeposit: depositing(async ({ pool, fence }, token, id) =>
    fence.fencedUpdate(token, WRITE, [await nextBalance(pool, id), id]),
  ),
  plainDeposit: depositing(async ({ pool }, _, id) => pool.query(WRITE, [await nextBalance(pool, id), id])),
  handFencedDeposit: depositing(async ({ pool }, _, id) => {
    const key = `account:${id}`;
    const claim = `insert into own_fences values ($1, 1)
      on conflict (key) do update set token = own_fences.token + 1 returning token`;
    const { token } = (await pool.query(claim, [key])).rows[0];
    const balance = await nextBalance(pool, id);
    await inTransaction(pool, async (client) => {
      const check = await client.query('select from own_fences where key = $1 and token = $2 for share', [
        key,
        token,
      ]);
      if (check.rowCount === 0) throw new Error('Stale token');
      await client.query(WRITE, [balance, id]);
    });
  }),
};
