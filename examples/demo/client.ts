// One client of the bank, in a process of its own. It makes one deposit.
import { once } from 'node:events';
import { createFence, StaleTokenError } from 'fenced-redlock/fencing-pg';
import { createLocker } from 'fenced-redlock/lock';
import pg from 'pg';

export interface ClientInput {
  nodes: string[];
  database: string;
  fenced: boolean;
  amount: number;
  leaseMs: number;
}

export interface Step {
  text: string;
  /** The code of the error that it got. */
  code?: string;
}

const { nodes, database, fenced, amount, leaseMs }: ClientInput = JSON.parse(process.argv[2] as string);
const pool = new pg.Pool({ connectionString: database });
const fence = createFence({ pool });
const locker = createLocker(fenced ? { nodes, fence } : { nodes });

async function deposit() {
  await using token = await locker.acquireFenced('account:42', { ttlMs: leaseMs });
  await tell({ text: `gets the lock, with token ${token.value}` });

  const { rows } = await pool.query('select balance from accounts where id = 42');
  await tell({ text: `reads ${rows[0].balance}, to deposit ${amount}` });

  const balance = rows[0].balance + amount;
  const sql = 'update accounts set balance = $1 where id = 42';
  if (fenced) await fence.fencedUpdate(token, sql, [balance]);
  else await pool.query(sql, [balance]);
  await tell({ text: `writes ${balance}: accepted` });
}

/** Reports a step, and waits until the story moves on. */
async function tell(step: Step) {
  process.send?.(step);
  await once(process, 'message');
}

await tell({ text: 'is ready' });
try {
  await deposit();
} catch (error) {
  if (!(error instanceof StaleTokenError)) throw error;
  await tell({ text: `writes from its old read: refused with ${error.code}`, code: error.code });
  await deposit();
}
await locker.close();
await pool.end();
