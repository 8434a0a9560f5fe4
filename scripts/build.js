// Builds every package into its dist/.
import './embed.js';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { buildCommonJs } from './commonjs.js';
import { filesIn, packages, root } from './packages.js';

const OUTPUT = /\.(c?js|d\.c?ts)(\.map)?$/;

const tsc = join(root, 'node_modules/typescript/bin/tsc');
const { status } = spawnSync(process.execPath, [tsc, '-b'], { cwd: root, stdio: 'inherit' });
if (status !== 0) process.exit(status ?? 1);

for (const built of packages) {
  removeOrphans(built);
  // The command is only ever run, and nothing imports it.
  if (!built.manifest.exports['.']) continue;
  linkSiblingTypes(built);
  await buildCommonJs(built);
}

/** tsc leaves the output of a source file that has gone, and it would be packed. */
function removeOrphans({ src, dist }) {
  for (const file of filesIn(dist, OUTPUT)) {
    if (!existsSync(join(src, relative(dist, file).replace(OUTPUT, '.ts')))) rmSync(file);
  }
}

/**
 * One package imports another as `#lock` or `#lock/internal`, which TypeScript's node10 resolution does
 * not know. Their folders are siblings however they are installed, so declarations get a relative path.
 */
function linkSiblingTypes({ dist }) {
  for (const file of filesIn(dist, /\.d\.ts$/)) {
    const parent = relative(dirname(file), join(root, 'packages')).replaceAll(sep, '/');
    const text = readFileSync(file, 'utf8');
    const linked = text.replace(
      /(?<=(?:from |import\()["'])#([\w-]+)(?:\/([\w-]+))?/g,
      (_, name, entry = 'index') => `${parent}/${name}/dist/${entry}.js`,
    );
    if (linked !== text) writeFileSync(file, linked);
  }
}
