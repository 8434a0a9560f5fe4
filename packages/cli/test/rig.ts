import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { createFence } from '@fenced-redlock/fencing-pg';
import pg from 'pg';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { startPostgres, until } from '../../../test/servers/index.ts';
import { spawnTethered } from '../../../test/servers/tether.ts';

export const MAIN = fileURLToPath(new URL('../dist/main.js', import.meta.url));

/** Starts the built command. It inherits no setting, so it can reach only what the test names. */
export function start(args, env = {}) {
  const { PATH, NODE_OPTIONS, NODE_COMPILE_CACHE } = process.env;
  const child = spawnTethered([process.execPath, MAIN, ...args], {
    env: { PATH, NODE_OPTIONS, NODE_COMPILE_CACHE, ...env },
    stdio: ['pipe', 'pipe', 'pipe'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const seen = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      seen[name] += text;
    });
  }
  return {
    child,
    printed: (pattern) => until(`${pattern} to be printed`, () => pattern.exec(seen.stdout)),
    /** Settles once nothing holds its output open, so also the command and its children are gone. */
    ended: once(child, 'close').then(([code, signal]) => ({ code: code ?? signal, ...seen })),
  };
}

export const cli = (args, env?) => start(args, env).ended;

/** The settings for these servers, patient with a loaded machine. */
export const on = (servers) => ({
  FENCED_REDLOCK_NODES: servers.map(({ url }) => url).join(','),
  FENCED_REDLOCK_TIMEOUT: '15s',
});

/** Starts Postgres for one test file. Gives a function that makes a database, by default with a fence. */
export function usePostgres() {
  let postgres;
  beforeAll(async () => {
    postgres = await startPostgres();
  });
  afterAll(() => postgres.stop());
  return async ({ install = true } = {}) => {
    const url = await postgres.createDatabase();
    const pool = new pg.Pool({ connectionString: url });
    onTestFinished(() => pool.end());
    const fence = createFence({ pool });
    if (install) await fence.install();
    return { url, pool, fence };
  };
}

/** The first letter of a process's state, such as T for stopped. Undefined once it has ended. */
export function stateOf(pid) {
  const [state] = spawnSync('ps', ['-o', 'stat=', '-p', `${pid}`], { encoding: 'utf8' }).stdout.trim();
  return state === 'Z' ? undefined : state;
}
