import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { openFencedBank } from './rig.ts';

const ROOT = join(import.meta.dirname, '../..');
const OUT = join(import.meta.dirname, 'out');
const page = readFileSync(join(ROOT, 'docs/database-libraries.md'), 'utf8');
const blocks = [...page.matchAll(/^```ts\n(.*?)^```/gms)].map(({ 1: code, index }, number) => ({
  code,
  heading: page.slice(0, index).match(/^#.*/gm).at(-1),
  file: join(OUT, `block-${number}.ts`),
}));

/** Declares the tests of the code in docs/database-libraries.md. */
export function checkRecipes(postgres) {
  beforeAll(() => {
    mkdirSync(OUT, { recursive: true });
    for (const { file, code } of blocks) writeFileSync(file, code);
  });

  test("compile against the libraries' own types, which also reject what guard would", () => {
    const paths = { 'fenced-redlock/fencing-pg': [join(ROOT, 'packages/fencing-pg/dist/index.d.ts')] };
    copyFileSync(join(import.meta.dirname, 'fixtures/types.ts'), join(OUT, 'types.ts'));
    const config = {
      extends: '../../tsconfig.json',
      compilerOptions: { paths },
      include: [...blocks.map(({ file }) => file), 'types.ts'],
    };
    writeFileSync(join(OUT, 'tsconfig.json'), JSON.stringify(config));
    const { stdout, status } = spawnSync(join(ROOT, 'node_modules/.bin/tsc'), ['-p', OUT], {
      encoding: 'utf8',
    });
    expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
  });

  const recipes = blocks.filter(({ heading }) => heading.startsWith('###'));
  test('cover nine libraries', () => expect(recipes).toHaveLength(9));

  test.each(recipes)('$heading guards its transaction, and commits', async ({ file }) => {
    const { fence, url, tokenOf, balance } = await openFencedBank(await postgres.server.createDatabase());
    onTestFinished(() => void vi.unstubAllGlobals());
    for (const [name, value] of Object.entries({ fence, url, token: tokenOf(1) })) vi.stubGlobal(name, value);
    const guard = vi.spyOn(fence, 'guard');
    await import(file);
    expect(guard).toHaveBeenCalledOnce();
    expect(await balance()).toBe(10);
  });
}
