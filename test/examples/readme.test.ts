import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { startNodes, startPostgres, stopAll } from '../servers/index.ts';

const root = join(import.meta.dirname, '../..');
const firstBlock = (page, language) =>
  new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'ms').exec(readFileSync(join(root, page), 'utf8'))[1];

test("the README's first program runs on an empty database, and prints what it says", async () => {
  const [nodes, postgres] = await Promise.all([startNodes(3), startPostgres()]);
  onTestFinished(() => stopAll([...nodes, postgres]));
  // Inside the root package, which can import itself by name.
  mkdirSync(join(root, 'out'), { recursive: true });
  const folder = mkdtempSync(join(root, 'out/readme-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const program = firstBlock('README.md', 'ts').replace(
    /redis:\/\/([abc])/g,
    (_, name) => nodes['abc'.indexOf(name)].url,
  );
  writeFileSync(join(folder, 'example.mts'), program);

  const { hostname, port, username, password, pathname } = new URL(await postgres.createDatabase());
  const login = {
    PGHOST: hostname,
    PGPORT: port,
    PGUSER: username,
    PGPASSWORD: password,
    PGDATABASE: pathname.slice(1),
  };
  const options = { cwd: folder, env: { ...process.env, ...login, FORCE_COLOR: '0' } };
  const { stdout } = await promisify(execFile)(process.execPath, ['example.mts'], options);
  expect(stdout).toBe(`${/\/\/ (\[ .* \])$/m.exec(program)[1]}\n`);
});

test("the README's program on the kit is the one that the kit's tests run", () => {
  expect(firstBlock('README.md', 'js')).toBe(firstBlock('docs/testing.md', 'js'));
});
