// npx -y pnpm bench:guards
// How the cost of guarding grows with the number of tokens, and with a token's number of keys.
import { createFence } from '@fenced-redlock/fencing-pg';
import pg from 'pg';
import { startPostgres } from '../test/servers/index.ts';
import { ms, plural, startTable, times } from './format.ts';
import { inTurns, range, timeMs } from './measure.ts';

const ROUNDS = 7;
const ROWS = 5000;

await using server = await startPostgres();
const pool = new pg.Pool({ connectionString: await server.createDatabase(), max: 1 });
const fence = createFence({ pool });
await fence.install();
await pool.query(`
  create table entries (id int primary key, account int not null, amount int not null) with (fillfactor = 40);
  insert into entries select n, 255, 0 from generate_series(1, ${ROWS}) n`);
await fence.protect({ table: 'entries', key: ['account:', { column: 'account' }] });

const report = startTable('Work', 'Times as long', 'Large ms', 'Small ms');

async function claimed(name: string, width: number) {
  const token = { keys: range(width).map((n) => `${name}:${n}`), value: 1, owner: `owner of ${name}` };
  await fence.claim(token);
  return token;
}

type Token = Awaited<ReturnType<typeof claimed>>;
type Run = () => Promise<unknown>;

async function compare(title: string, small: Run, large: Run): Promise<void> {
  const [smallMs, largeMs] = await inTurns(
    ROUNDS,
    () => timeMs(small),
    () => timeMs(large),
  );
  report(title, times(largeMs / smallMs), ms(largeMs), ms(smallMs));
}

function guardAll(tokens: Token[]): Run {
  return async () => {
    const client = await pool.connect();
    await client.query('begin');
    for (const token of tokens) await fence.guard(token, client);
    await client.query('commit');
    client.release();
  };
}

for (const [count, width] of [
  [3000, 1],
  [100, 256],
] as const) {
  const tokens = await Promise.all(range(count).map((n) => claimed(`${width}:${n}`, width)));
  const title = `${plural(count, 'guard')} in a transaction against ${count / 10}, of ${plural(width, 'key')} each`;
  await compare(title, guardAll(tokens.slice(0, count / 10)), guardAll(tokens));
}

const wide = await claimed('account', 256);
const narrow = { ...wide, keys: ['account:255'] };
for (const [rows, repeats] of [
  [1, 200],
  [ROWS, 1],
] as const) {
  const update = (token: Token) => async () => {
    for (let done = 0; done < repeats; done++) {
      await fence.fencedUpdate(token, 'update entries set amount = amount + 1 where id <= $1', [rows]);
    }
  };
  await compare(
    `A protected update of ${plural(rows, 'row')}, 256 keys against 1`,
    update(narrow),
    update(wide),
  );
}
await pool.end();
