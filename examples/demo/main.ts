// Martin Kleppmann's paused client, told twice on real servers: with a lock alone, and with a fence.
import { styleText } from 'node:util';
import { createFence } from 'fenced-redlock/fencing-pg';
import pg from 'pg';
import { startNodes, startPostgres, startScript, stopAll } from '../../test/servers/index.ts';
import { addAccounts } from '../../test/support/accounts.ts';
import type { ClientInput, Step } from './client.ts';

const LEASE_MS = 1500;
const [OPENING, DEPOSIT_A, DEPOSIT_B] = [100, 10, 50];
const CORRECT = OPENING + DEPOSIT_A + DEPOSIT_B;

console.log('Starting five Redis nodes and Postgres.');
const [nodes, postgres] = await Promise.all([startNodes(5), startPostgres()]);
console.log(
  `An account holds ${OPENING}. Client A deposits ${DEPOSIT_A} and client B deposits ${DEPOSIT_B}, each under the lock.`,
);

async function setStage(fenced: boolean) {
  const database = await postgres.createDatabase();
  const pool = new pg.Pool({ connectionString: database });
  await addAccounts(pool, { 42: OPENING });
  if (fenced) await createFence({ pool }).install();

  const input = { nodes: nodes.map(({ url }) => url), database, fenced, leaseMs: LEASE_MS };
  const startClient = (amount: number) =>
    startScript<Step>(new URL('client.ts', import.meta.url), { ...input, amount } satisfies ClientInput);
  const clients = { A: startClient(DEPOSIT_A), B: startClient(DEPOSIT_B) };
  await Promise.all([clients.A.receive(), clients.B.receive()]);
  return { pool, clients };
}

async function tellStory(heading: string, { pool, clients }: Awaited<ReturnType<typeof setStage>>) {
  console.log(`\n${styleText('bold', heading)}`);
  const startMs = performance.now();
  function say(name: 'A' | 'B', text: string) {
    const seconds = ((performance.now() - startMs) / 1000).toFixed(2).padStart(6);
    console.log(`${seconds} s  ${styleText(name === 'A' ? 'cyan' : 'yellow', name)} ${text}`);
  }
  async function advance(name: 'A' | 'B', steps: number): Promise<Step> {
    clients[name].send('go on');
    const step = await clients[name].receive();
    say(name, step.text);
    return steps > 1 ? advance(name, steps - 1) : step;
  }
  async function finish(name: 'A' | 'B') {
    clients[name].send('go on');
    if ((await clients[name].exited) !== 0) throw new Error(`Client ${name} failed`);
  }

  await advance('A', 2);
  clients.A.freeze();
  say('A', `is frozen by SIGSTOP (pid ${clients.A.pid}), as in a long pause for garbage collection`);
  say('B', `asks for the lock, and waits until A's lease of ${LEASE_MS / 1000} s runs out`);
  await advance('B', 3);
  await finish('B');
  clients.A.thaw();
  say('A', 'wakes up, and carries on as if it still held the lock');
  const { code } = await advance('A', 1);
  if (code) {
    say('A', 'starts over');
    await advance('A', 3);
  }
  await finish('A');

  const { balance } = (await pool.query('select balance from accounts')).rows[0];
  await pool.end();
  const [colour, verdict] =
    balance === CORRECT
      ? (['green', 'both deposits count'] as const)
      : (['red', `it should be ${CORRECT}, and a deposit is lost`] as const);
  console.log(styleText(colour, `The balance is ${balance}: ${verdict}.`));
  return { balance, code };
}

const banks = await Promise.all([setStage(false), setStage(true)]);
const unfenced = await tellStory('1. With a lock alone', banks[0]);
const fenced = await tellStory('2. With a lock and a fence', banks[1]);
await stopAll([...nodes, postgres]);

if (unfenced.balance !== OPENING + DEPOSIT_A || fenced.code !== 'STALE_TOKEN' || fenced.balance !== CORRECT) {
  console.error('\nExpected a lost deposit in the first story, and STALE_TOKEN with no loss in the second.');
  process.exitCode = 1;
}
