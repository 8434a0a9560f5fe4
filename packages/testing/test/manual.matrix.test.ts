import { expect, test } from 'vitest';
import { CHECKOUT, KIT_OUTPUT, KIT_PROGRAM, sh } from '../../../test/packaging/rig.ts';

const run = (folder, program) =>
  sh(`${CHECKOUT}/${folder}`, [process.execPath, '--input-type=module', '-e', program]);

test.each([
  ['fenced-redlock/', '.'],
  ['@fenced-redlock/', 'test'],
])("the manual's program prints what it says, and exits, with %stesting", async (prefix, folder) => {
  expect(await run(folder, KIT_PROGRAM.replace('fenced-redlock/', prefix))).toBe(KIT_OUTPUT);
  for (const line of KIT_OUTPUT.trim().split('\n')) expect(KIT_PROGRAM).toContain(`// ${line}`);
});

test('only its own import loads the kit or PGlite', async () => {
  const hook = `export function load(url, context, next) {
    if (/packages.testing|electric-sql/.test(url)) throw new Error('loaded');
    return next(url, context);
  }`;
  const program = `import { register } from 'node:module';
    register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hook)}`)});
    for (const name of ['lock', 'fencing-pg', 'testing']) {
      console.log(await import('fenced-redlock/' + name).then(() => 'clear', (error) => error.message));
    }`;
  expect(await run('.', program)).toBe('clear\nclear\nloaded\n');
});
