import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll } from 'vitest';
import { startNodes, startPostgres, stopAll } from '../servers/index.ts';

export const CHECKOUT = join(import.meta.dirname, '../..');
export const SLOW_MS = 600_000;

export const JOB_DONE = { rows: [{ balance: 10 }], refusal: 'STALE_TOKEN', isOneCopy: true };

export const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

/** Runs any version of pnpm or yarn. */
export const corepack = join(CHECKOUT, 'test/node_modules/.bin/corepack');

export const KIT_PROGRAM = /^```js\n(.*?)^```/ms.exec(read(CHECKOUT, 'docs/testing.md'))[1];
export const KIT_OUTPUT = 'STALE_TOKEN\n[ { balance: 90 } ]\n';

/** A user's shell has none of what pnpm sets for a script. NODE_PATH would lead to the checkout's modules. */
const USER_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(NODE_PATH$|VITEST|COREPACK_ROOT$)/.test(name)),
);

export async function sh(cwd: string, [program, ...args]: string[], env = {}) {
  const options = { cwd, env: { ...USER_ENV, ...env } };
  const { stdout } = await promisify(execFile)(program, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** Packs the checkout as it was last built: building it again would disturb the tests that are using it. */
export async function packCheckout(folder: string) {
  const tarball = join(folder, 'fenced-redlock.tgz');
  await sh(CHECKOUT, [corepack, 'pnpm', 'pack', '--ignore-scripts', '--out', tarball]);
  return tarball;
}

/** Servers, and a folder outside the checkout in which to make users' projects. */
export function useProjects() {
  const temp = mkdtempSync(join(tmpdir(), 'fenced-redlock-projects-'));
  let nodes;
  let postgres;
  beforeAll(async () => {
    [nodes, postgres] = await Promise.all([startNodes(3), startPostgres()]);
    return async () => {
      rmSync(temp, { recursive: true });
      await stopAll([...nodes, postgres]);
    };
  });

  /** `prefix` is how this project's imports begin. */
  function project(name: string, prefix = 'fenced-redlock/') {
    const folder = join(temp, name);
    let database: string | undefined;
    mkdirSync(folder);
    writeFileSync(join(folder, 'package.json'), '{ "private": true }');

    function add(fixture: string, as = fixture) {
      const text = read(import.meta.dirname, 'fixtures', fixture);
      writeFileSync(join(folder, as), text.replaceAll("'fenced-redlock/", `'${prefix}`));
      return as;
    }

    /** Runs a command with the servers, and the project's database, in its environment. */
    async function run(command: string[], env = {}) {
      database ??= await postgres.createDatabase();
      return sh(folder, command, {
        FENCED_REDLOCK_NODES: nodes.map(({ url }) => url).join(','),
        FENCED_REDLOCK_POSTGRES: database,
        FENCED_REDLOCK_TIMEOUT: '15s',
        ...env,
      });
    }

    /** What the main job prints. `runtime` is the command that runs a file. */
    async function mainJob(runtime: string[], file = add('main.mjs'), env = {}) {
      return JSON.parse(await run([...runtime, file], env));
    }

    add('job.mjs');
    add('required.cjs');
    return { folder, add, run, mainJob };
  }

  return { temp, project };
}
