import type pg from 'pg';
import type { Workload } from './assignment.ts';
import { type Bank, openBank } from './database.ts';
import { openLock } from './locks.ts';
import { range } from './measure.ts';

const READ = 'select balance from accounts where id = $1';
const WRITE = 'update accounts set balance = $1 where id = $2';
const TRANSFER =
  'update accounts set balance = balance + case id when $1 then -1 else 1 end where id in ($1, $2)';

const named = (values: number[]) => ({ name: 'write', text: WRITE, values });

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

/** Each caller writes to its own account over and over, under a token that stays current. */
const writing =
  (write: (bank: Bank, token: Token, balance: number, id: number) => Promise<unknown>): Workload =>
  async (job) => {
    const bank = await openBank(job);
    const tokens = await bank.claimTokens();
    let balance = 0;
    return (caller) => write(bank, tokens[caller] as Token, balance++, bank.idOf(caller));
  };

/** Each caller locks so many neighbouring accounts of its own, works on them, and releases. */
const locking =
  (accounts: number, work: (bank: Bank, held: Token, firstId: number) => Promise<unknown>): Workload =>
  async (job) => {
    const bank = await openBank(job, job.callers * accounts);
    await bank.pool.query(
      'create table if not exists own_fences (key text primary key, token bigint not null)',
    );
    const lock = await openLock(job, bank.fence);
    const offsets = range(accounts);
    return async (caller) => {
      const firstId = bank.idOf(caller * accounts);
      const held = await lock.acquire(offsets.map((offset) => `account:${firstId + offset}`));
      await work(bank, held as unknown as Token, firstId);
      await held.release();
    };
  };

const nextBalance = async (pool: pg.Pool, id: number): Promise<number> =>
  (await pool.query(READ, [id])).rows[0].balance + 1;

export const POSTGRES_WORKLOADS = {
  fencedWrite: writing(({ fence }, token, balance, id) => fence.fencedUpdate(token, WRITE, [balance, id])),
  plainWrite: writing(({ pool }, _, balance, id) => pool.query(WRITE, [balance, id])),
  fencedNamedWrite: writing(({ fence }, token, balance, id) =>
    fence.fencedUpdate(token, named([balance, id])),
  ),
  plainNamedWrite: writing(({ pool }, _, balance, id) => pool.query(named([balance, id]))),
  fencedKyselyWrite: writing(({ fence }, token, balance, id) =>
    fence.fencedUpdate(token, (db) => db.updateTable('accounts').set({ balance }).where('id', '=', id)),
  ),

  fencedTransaction: writing(({ fence }, token, balance, id) =>
    fence.fencedTransaction(token, async ({ query }) => {
      await query(READ, [id]);
      await query(WRITE, [balance, id]);
    }),
  ),
  joinedTransaction: writing(({ fence }, token, balance, id) =>
    fence.fencedTransaction(token, async ({ query }) => {
      await query(READ, [id]);
      await fence.fencedTransaction(token, { join: true }, (inner) => inner.query(WRITE, [balance, id]));
    }),
  ),
  plainTransaction: writing(({ pool }, _, balance, id) =>
    inTransaction(pool, async (client) => {
      await client.query(READ, [id]);
      await client.query(WRITE, [balance, id]);
    }),
  ),

  fencedTransfer: locking(2, ({ fence }, token, id) => fence.fencedUpdate(token, TRANSFER, [id, id + 1])),
  plainTransfer: locking(2, ({ pool }, _, id) => pool.query(TRANSFER, [id, id + 1])),

  fencedDeposit: locking(1, async ({ pool, fence }, token, id) =>
    fence.fencedUpdate(token, WRITE, [await nextBalance(pool, id), id]),
  ),
  plainDeposit: locking(1, async ({ pool }, _, id) => pool.query(WRITE, [await nextBalance(pool, id), id])),
  handFencedDeposit: locking(1, async ({ pool }, _, id) => {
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
