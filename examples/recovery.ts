// Records a deposit exactly once, although the connection may drop while it is being written.
import { type Fence, OutcomeUnknownError } from 'fenced-redlock/fencing-pg';
import type { Locker } from 'fenced-redlock/lock';
import type pg from 'pg';

const ATTEMPTS = 3;

export const TABLES = `
  create table accounts (id int primary key, balance int not null);
  create table deposits (id text not null, account int not null, amount int not null)`;

/** The caller chooses `id`. It is how a later attempt recognises an earlier one's work. */
export async function depositOnce(
  { locker, fence, pool }: { locker: Locker; fence: Fence; pool: pg.Pool },
  { id, account, amount }: { id: string; account: number; amount: number },
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    // A new token each time. Once it is claimed, the lost write has committed or never will.
    await using token = await locker.acquireFenced(`account:${account}`);

    // So this read is the last word on it. Under the old token, it could still commit afterwards.
    const earlier = await pool.query('select from deposits where id = $1', [id]);
    if (earlier.rowCount) return;

    try {
      await fence.fencedUpdate(
        token,
        `with recorded as (insert into deposits values ($1, $2, $3))
         update accounts set balance = balance + $3 where id = $2`,
        [id, account, amount],
      );
      return;
    } catch (error) {
      if (!(error instanceof OutcomeUnknownError) || attempt === ATTEMPTS) throw error;
    }
  }
}
