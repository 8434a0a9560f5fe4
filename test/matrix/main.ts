// Reruns the tests on other versions of the servers and clients: `pnpm test:matrix [ROW...]`.
import { spawnSync } from 'node:child_process';
import { pgBouncerProgram, postgresProgram, redisProgram, runtimeProgram } from '../servers/programs.ts';
import { ROWS, type Row } from './rows.ts';

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ROWS);
const unknown = chosen.filter((name) => !Object.hasOwn(ROWS, name));
if (unknown.length > 0) {
  console.error(`No row is named ${unknown.join(' or ')}. The rows are: ${Object.keys(ROWS).join(', ')}.`);
  process.exit(2);
}

async function passes({ files, env, args = [] }: Row): Promise<boolean> {
  // Fetched here, so that a slow download counts against no test's timeout.
  await redisProgram(env.TEST_REDIS_VERSION);
  await postgresProgram(env.TEST_POSTGRES_VERSION);
  if (env.TEST_PGBOUNCER || env.TEST_MATRIX_FILES) await pgBouncerProgram();
  if (env.TEST_MATRIX_FILES) for (const name of ['bun', 'deno'] as const) await runtimeProgram(name);
  const { status } = spawnSync(
    process.execPath,
    ['node_modules/vitest/vitest.mjs', 'run', ...args, ...files],
    {
      cwd: new URL('../..', import.meta.url),
      env: { ...process.env, ...env },
      stdio: 'inherit',
    },
  );
  return status === 0;
}

const results: Record<string, { result: string; seconds: number }> = {};
for (const name of chosen) {
  const row = ROWS[name] as Row;
  const settings = Object.entries(row.env).map((setting) => setting.join('='));
  console.log(`\n=== ${name}: ${settings.join(' ')}`);
  const startMs = performance.now();
  const passed = await passes(row);
  results[name] = {
    result: passed ? 'passed' : 'FAILED',
    seconds: Math.round((performance.now() - startMs) / 1000),
  };
  if (!passed) process.exitCode = 1;
}
console.table(results);
