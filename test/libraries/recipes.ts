import { spawnSync } from 'node:child_process';
import { copyFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { app, OUT, openFencedBank } from './rig.ts';

const ROOT = join(import.meta.dirname, '../..');
const page = readFileSync(join(ROOT, 'docs/database-libraries.md'), 'utf8');
const blocks = [...page.matchAll(/^```ts\n(.*?)^```/gms)].map(({ 1: code, index }, number) => ({
  code,
  heading: page.slice(0, index).match(/^#.*/gm).at(-1),
  file: join(app, `block-${number}.ts`),
}));

/** Declares the tests of the code in docs/database-libraries.md. */
export function checkRecipes(postgres) {
  beforeAll(() => {
    cpSync(join(OUT, 'generated'), join(app, 'generated'), { recursive: true });
    for (const { file, code } of blocks) writeFileSync(file, code);
  });

  test("compile against the libraries' own types, which also reject what guard would", () => {
    copyFileSync(join(import.meta.dirname, 'fixtures/types.ts'), join(app, 'types.ts'));
    const config = {
      extends: join(ROOT, 'test/tsconfig.json'),
      include: [...blocks.map(({ file }) => file), 'types.ts'],
    };
    writeFileSync(join(app, 'tsconfig.json'), JSON.stringify(config));
    const { stdout, status } = spawnSync(join(ROOT, 'node_modules/.bin/tsc'), ['-p', app], {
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
