import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startNodes, startPostgres } from '../servers/index.ts';

const children = [];
let nodes, postgres, pool, origins;

async function startServer(DATABASE_URL) {
  const file = fileURLToPath(new URL('../../examples/transfer.ts', import.meta.url));
  const env = { ...process.env, REDIS_URLS: nodes.map(({ url }) => url).join(), DATABASE_URL, PORT: '0' };
  const child = spawn(process.execPath, [file], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  children.push(child);
  const [line] = await once(child.stdout, 'data');
  return /http\S+/.exec(line)[0];
}

beforeAll(async () => {
  [nodes, postgres] = await Promise.all([startNodes(3), startPostgres()]);
  const url = await postgres.createDatabase();
  pool = new pg.Pool({ connectionString: url });
  origins = [await startServer(url), await startServer(url)];
});

afterAll(async () => {
  for (const child of children) child.kill('SIGKILL');
  await pool.end();
  await Promise.all([...nodes, postgres].map((server) => server.stop()));
});

const balances = async () =>
  (await pool.query('select balance from wallets order by id')).rows.map((row) => row.balance);

async function post(body, origin = origins[0]) {
  return (await fetch(`${origin}/transfers`, { method: 'POST', body: JSON.stringify(body) })).status;
}

test('concurrent transfers through two processes all count', async () => {
  const expected = await balances();
  const transfers = Array.from({ length: 30 }, (_, n) => {
    const [from, to] = [
      [1, 2],
      [2, 1],
      [2, 3],
      [3, 1],
      [1, 2],
    ][n % 5];
    return { from, to, amount: 1 + (n % 4) };
  });
  const statuses = await Promise.all(transfers.map((transfer, n) => post(transfer, origins[n % 2])));
  expect(new Set(statuses)).toEqual(new Set([200]));
  for (const { from, to, amount } of transfers) {
    expected[from - 1] -= amount;
    expected[to - 1] += amount;
  }
  expect(await balances()).toEqual(expected);
});

test('a refused transfer moves nothing, and neither does a write without a token', async () => {
  const before = await balances();
  expect(await post({ from: 1, to: 2, amount: 1000 })).toBe(422);
  expect(await post({ from: 1, to: 9, amount: 1 })).toBe(404);
  expect(await post({ from: 1, to: 1, amount: 1 })).toBe(400);
  expect(await post({ from: 1, to: 2, amount: -1 })).toBe(400);
  expect(await post(undefined)).toBe(400);
  await expect(pool.query('update wallets set balance = 0')).rejects.toMatchObject({ code: 'ZF004' });
  expect(await balances()).toEqual(before);
});
