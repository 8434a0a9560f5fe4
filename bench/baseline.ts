import { mkdir, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { buildOnce, run } from '../test/servers/fetch.ts';

const CHECKOUT = join(import.meta.dirname, '..');

/** Builds another revision of this project, once, and gives its folder. */
export async function buildRevision(revision: string): Promise<string> {
  const git = (...args: string[]) => run('git', args, { cwd: CHECKOUT });
  const { stdout } = await git('rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`);
  const commit = stdout.trim();
  const folder = join(CHECKOUT, 'node_modules/.cache/revisions', commit);
  await buildOnce(folder, async () => {
    await mkdir(folder);
    await git('archive', '--output', join(folder, 'source.tar'), commit);
    await run('tar', ['-xf', 'source.tar'], { cwd: folder });
    // It gets this checkout's compiler, ioredis and pg, so that only our own code differs.
    await symlink(join(CHECKOUT, 'node_modules'), join(folder, 'node_modules'));
    await run('npm', ['run', 'build'], { cwd: folder });
  });
  return folder;
}
