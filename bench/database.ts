import pg from 'pg';
import { addAccounts } from '../test/support/accounts.ts';
import { type Job, loadOurs, OURS } from './assignment.ts';
import { range } from './measure.ts';

interface Database {
  accounts: { id: number; balance: number };
}

const POOL_SIZE = 16;

export function openPool({ database, defer }: Job): pg.Pool {
  const pool = new pg.Pool({ connectionString: database, max: POOL_SIZE, idleTimeoutMillis: 0 });
  defer(() => pool.end());
  return pool;
}

/** A pool, a fence, and accounts that no other job uses. They are numbered from 0 by `idOf`. */
export async function openBank(job: Job, accounts = job.callers) {
  const { createFence } = await loadOurs('fencing-pg', job);
  const pool = openPool(job);
  const fence = createFence<Database>({ pool, schema: job.revision ? 'baseline' : 'fencing' });
  await fence.install();
  const idOf = (account: number) => job.id * 10_000 + account;
  await addAccounts(pool, Object.fromEntries(range(accounts).map((account) => [idOf(account), 0])));

  /** A current token for each account. */
  async function claimTokens() {
    const value = Date.now() * 1000;
    const tokens = range(accounts).map((account) => ({
      keys: [`account:${idOf(account)}`],
      value,
      owner: OURS,
    }));
    await Promise.all(tokens.map((token) => fence.claim(token)));
    return tokens;
  }

  return { pool, fence, idOf, claimTokens };
}

export type Bank = Awaited<ReturnType<typeof openBank>>;
