import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const root = join(import.meta.dirname, '..');

/** Every folder under packages/. */
export const packages = readdirSync(join(root, 'packages'))
  .map((name) => join(root, 'packages', name))
  .filter((folder) => existsSync(join(folder, 'package.json')))
  .map((folder) => ({
    manifest: JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')),
    src: join(folder, 'src'),
    dist: join(folder, 'dist'),
  }));

/** The paths under `folder`, at any depth, that match. */
export function filesIn(folder, pattern) {
  const files = existsSync(folder) ? readdirSync(folder, { recursive: true }) : [];
  return files.filter((file) => pattern.test(file)).map((file) => join(folder, file));
}
