// Makes `pnpm pack` work in a fresh clone, where it would otherwise pack no dist/.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './packages.js';

if (!existsSync(join(root, 'node_modules/typescript'))) {
  // Only what the build needs, with the pnpm that is packing: it may not be on the PATH.
  const install = ['install', '--frozen-lockfile', '--ignore-scripts', '--filter=.', '--filter=./packages/*'];
  execFileSync(process.env.npm_execpath, install, { cwd: root, stdio: 'inherit' });
}
await import('./build.js');
