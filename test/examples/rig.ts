import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import pg from 'pg';
import { beforeAll, onTestFinished } from 'vitest';
import { startNodes, startPostgres, stopAll } from '../servers/index.ts';

/** Starts servers for this test file, and gives `run`, which starts an example on them as its header says to. */
export function useExamples() {
  const servers = { env: undefined, pool: undefined };
  beforeAll(async () => {
    const [nodes, postgres] = await Promise.all([startNodes(3), startPostgres()]);
    servers.env = {
      ...process.env,
      QUEUE_URL: nodes[0].url,
      REDIS_URLS: nodes.map(({ url }) => url).join(),
      DATABASE_URL: await postgres.createDatabase(),
    };
    servers.pool = new pg.Pool({ connectionString: servers.env.DATABASE_URL });
    return async () => {
      await servers.pool.end();
      await stopAll([...nodes, postgres]);
    };
  });

  function run(example, ...args) {
    const file = fileURLToPath(new URL(`../../examples/${example}`, import.meta.url));
    const child = spawn(process.execPath, [file, ...args], { env: servers.env });
    onTestFinished(() => void child.kill('SIGKILL'));
    const running = { child, output: '', code: once(child, 'close').then(([code]) => code) };
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => {
        running.output += text;
      });
    }
    return running;
  }

  return { servers, run, rows: async (sql) => (await servers.pool.query(sql)).rows };
}
