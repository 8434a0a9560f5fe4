// An HTTP handler that moves money between two accounts, with Kysely.
// REDIS_URLS=redis://…,redis://…,redis://… DATABASE_URL=postgres://… node examples/transfer.ts
// curl localhost:3000/transfers -d '{"from": 1, "to": 2, "amount": 10}'
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { createFence } from 'fenced-redlock/fencing-pg';
import { createLocker } from 'fenced-redlock/lock';
import pg from 'pg';

interface Database {
  wallets: { id: number; balance: number };
}
type Reply = [status: number, body: object];

const { REDIS_URLS, DATABASE_URL, PORT = 3000 } = process.env;
if (!REDIS_URLS || !DATABASE_URL) throw new Error('Set REDIS_URLS and DATABASE_URL');

const pool = new pg.Pool({ connectionString: DATABASE_URL });
const fence = createFence<Database>({ pool });
const locker = createLocker({ nodes: REDIS_URLS.split(','), fence });

await fence.install();
await pool.query(`
  create table if not exists wallets (id, balance) as values (1, 100), (2, 100), (3, 100);
  create unique index if not exists wallets_id on wallets (id)`);
// From here on, Postgres refuses any write to an account that is not under that account's token.
await fence.protect({ table: 'wallets', key: ['account:', { column: 'id' }] });

function transfer(from: number, to: number, amount: number): Promise<Reply> {
  // Both keys are taken at once, so opposite transfers cannot deadlock.
  return locker.withFenced([`account:${from}`, `account:${to}`], (token) =>
    fence.fencedTransaction(token, async ({ db }): Promise<Reply> => {
      const accounts = await db.selectFrom('wallets').selectAll().where('id', 'in', [from, to]).execute();
      const payer = accounts.find(({ id }) => id === from);
      const payee = accounts.find(({ id }) => id === to);
      if (!payer || !payee) return [404, { error: 'No such account' }];
      if (payer.balance < amount) return [422, { error: 'Insufficient funds' }];

      const balance = payer.balance - amount;
      await db.updateTable('wallets').set({ balance }).where('id', '=', from).execute();
      await db
        .updateTable('wallets')
        .set({ balance: payee.balance + amount })
        .where('id', '=', to)
        .execute();
      return [200, { balance }];
    }),
  );
}

/** After these, nothing was written, so the client may simply send the transfer again. */
const SAFE_TO_RETRY = [
  'LOCK_BUSY',
  'NO_QUORUM',
  'FENCE_BUSY',
  'FENCE_UNAVAILABLE',
  'STALE_TOKEN',
  'ROLLED_BACK',
];

async function handle(request: IncomingMessage): Promise<Reply> {
  if (request.method !== 'POST' || request.url !== '/transfers') return [404, { error: 'POST /transfers' }];
  const { from, to, amount } = Object(await json(request).catch(() => null));
  if (![from, to, amount].every((n) => Number.isInteger(n) && n > 0 && n < 2 ** 31) || from === to) {
    return [400, { error: 'Send { from, to, amount }: two different accounts and a positive whole amount' }];
  }
  try {
    return await transfer(from, to, amount);
  } catch (error) {
    const { code } = Object(error);
    if (SAFE_TO_RETRY.includes(code)) return [503, { error: code }];
    // OUTCOME_UNKNOWN ends here too. recovery.ts shows how to settle it.
    console.error(error);
    return [500, { error: 'The transfer may or may not have happened' }];
  }
}

const server = createServer(async (request, response) => {
  const [status, body] = await handle(request);
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}).listen(Number(PORT), '127.0.0.1', () => {
  console.log(`listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
