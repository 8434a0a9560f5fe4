// Loads the packed tarball in each runtime, test runner, bundler and compiler. Needs an npm registry.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { runtimeProgram } from '../servers/programs.ts';
import {
  CHECKOUT,
  JOB_DONE,
  KIT_OUTPUT,
  KIT_PROGRAM,
  packCheckout,
  read,
  SLOW_MS,
  sh,
  useProjects,
} from './rig.ts';

const TOOLS = ['jest@30', 'ts-jest@29', 'typescript@5.9', 'vitest@5', 'esbuild@0.28'];

const { temp, project } = useProjects();
const { folder, add, run, mainJob } = project('app');
const bin = (name) => join(folder, 'node_modules/.bin', name);

beforeAll(async () => {
  // The newest Kysely is only an ES module, which is the hard case.
  const packages = [await packCheckout(temp), 'kysely@0.29', '@electric-sql/pglite', ...TOOLS];
  await sh(folder, ['npm', 'install', '--no-audit', '--no-fund', ...packages]);
}, SLOW_MS);

test('the main job runs on Bun', { timeout: SLOW_MS }, async () => {
  expect(await mainJob([(await runtimeProgram('bun')).path], add('main.mjs'), { DO_NOT_TRACK: '1' })).toEqual(
    JOB_DONE,
  );
});

test('the main job runs on Deno', { timeout: SLOW_MS }, async () => {
  const deno = [(await runtimeProgram('deno')).path, 'run', '--allow-all'];
  expect(await mainJob(deno, add('main.mjs'), { DENO_NO_UPDATE_CHECK: '1' })).toEqual(JOB_DONE);
});

test('the main job runs from an esbuild bundle, with no node_modules beside it', async () => {
  const bundle = join(temp, 'bundle.cjs');
  await sh(folder, [
    bin('esbuild'),
    add('main.mjs'),
    '--bundle',
    '--minify',
    '--platform=node',
    `--outfile=${bundle}`,
  ]);
  expect(await mainJob([process.execPath], bundle)).toEqual(JOB_DONE);
});

test('the main job runs in vitest', async () => {
  const flags = ['--reporter=json', '--outputFile=report.json'];
  await run([bin('vitest'), 'run', ...flags, add('vitest-case.mjs', 'job.test.mjs')]);
  expect(JSON.parse(read(folder, 'report.json'))).toMatchObject({ numPassedTests: 1, success: true });
});

test('the main job and the test kit run in a stock ts-jest project', { timeout: SLOW_MS }, async () => {
  await sh(folder, [bin('ts-jest'), 'config:init']);
  const compilerOptions = { module: 'commonjs', target: 'es2016', strict: true, esModuleInterop: true };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  const files = [add('jest-case.ts', 'job.test.ts'), add('jest-kit-case.ts', 'kit.test.ts')];
  const report = await run([bin('jest'), '--json', '--no-cache', '--runInBand', ...files]);
  expect(JSON.parse(report)).toMatchObject({ numPassedTests: 3, success: true });
});

test("the manual's program on the test kit prints what it says", { timeout: SLOW_MS }, async () => {
  writeFileSync(join(folder, 'kit.mjs'), KIT_PROGRAM);
  expect(await sh(folder, [process.execPath, 'kit.mjs'])).toBe(KIT_OUTPUT);
});

const COMPILERS = {
  // It would spend a third of its time on its own declarations and on Jest's.
  5: [bin('tsc'), '--skipDefaultLibCheck', '--types', 'node'],
  7: [join(CHECKOUT, 'node_modules/.bin/tsc'), '--ignoreConfig'],
};

test.each([
  [5, 'commonjs', 'node10', ['typed.ts']],
  [5, 'node16', 'node16', ['typed.cts', 'typed.mts']],
  [7, 'node16', 'node16', ['typed.cts', 'typed.mts']],
  [7, 'nodenext', 'nodenext', ['typed.cts', 'typed.mts']],
  [7, 'preserve', 'bundler', ['typed.ts']],
])(
  'TypeScript %s finds the types with module %s and resolution %s',
  async (version, module, resolution, files) => {
    const flags = `--noEmit --strict --esModuleInterop --target es2022 --module ${module} --moduleResolution ${resolution}`;
    const sources = files.map((file) => add('typed.ts', file));
    expect(await sh(folder, [...COMPILERS[version], ...flags.split(' '), ...sources])).toBe('');
  },
);

test('stack traces lead to the source', async () => {
  const program =
    "try { require('fenced-redlock/lock').createLocker({ nodes: [] }) } catch (e) { console.log(e.stack) }";
  const stack = await sh(folder, [process.execPath, '--enable-source-maps', '-e', program]);
  const [, file, line] = /createLocker \((.+\.ts):(\d+)/.exec(stack);
  expect(read(file).split('\n')[line - 1]).toMatch(/\w\(/);
  expect(read(file)).toContain('function createLocker');
});
