import { execFileSync, spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import * as fencing from '@fenced-redlock/fencing-pg';
import * as lock from '@fenced-redlock/lock';
import { expect, onTestFinished, test } from 'vitest';

const root = join(import.meta.dirname, '../..');
const pages = execFileSync('git', ['ls-files', '*.md'], { cwd: root, encoding: 'utf8' })
  .trim()
  .split('\n')
  .map((path) => ({ path, text: readFileSync(join(root, path), 'utf8') }));

test('the code in the docs type-checks', { timeout: 120_000 }, () => {
  // Inside the workspace, so that imports resolve.
  mkdirSync(join(root, 'test/out'), { recursive: true });
  const folder = mkdtempSync(join(root, 'test/out/docs-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  // That page's code needs its libraries, so test/libraries checks it.
  const checked = pages.filter(({ path }) => path !== 'docs/database-libraries.md');
  const files = checked.flatMap(({ path, text }) =>
    [...text.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], index) => {
      const file = `${path.replaceAll('/', '_')}.${index}.ts`;
      writeFileSync(join(folder, file), `${code}\nexport {};\n`);
      return file;
    }),
  );
  const paths = Object.fromEntries(
    readdirSync(join(root, 'packages')).map((name) => [
      `fenced-redlock/${name}`,
      [join(root, 'packages', name, 'dist/index.d.ts')],
    ]),
  );
  const config = {
    extends: '../../tsconfig.json',
    compilerOptions: { noUnusedLocals: false, paths },
    include: [...files, '../../docs/ambient.d.ts'],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));

  expect(files.length).toBeGreaterThan(5);
  const { stdout, status } = spawnSync(join(root, 'node_modules/.bin/tsc'), ['-p', folder], {
    encoding: 'utf8',
  });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});

test('every relative link in the docs leads to a file', () => {
  const targets = pages.flatMap(({ path, text }) =>
    [...text.matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, link]) => join(dirname(path), link)),
  );
  expect(targets.length).toBeGreaterThan(10);
  expect(targets.filter((target) => !existsSync(join(root, target)))).toEqual([]);
});

test('the API page names every error class', () => {
  const { text } = pages.find(({ path }) => path === 'docs/api.md');
  const classes = [...Object.keys(lock), ...Object.keys(fencing)].filter((name) => name.endsWith('Error'));
  expect(classes.length).toBeGreaterThan(10);
  expect(classes.filter((name) => !text.includes(`\`${name}\``))).toEqual([]);
});
