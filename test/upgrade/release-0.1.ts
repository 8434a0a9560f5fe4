import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { run } from '../servers/fetch.ts';
import { storeFor } from '../servers/programs.ts';

const COMMIT = '66af92f';
const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));

/** Unpacks the source of release 0.1 from the repository's history, which a shallow clone does not have. */
export async function unpackRelease() {
  // Inside the checkout, where the old source finds its dependencies.
  await mkdir(storeFor(), { recursive: true });
  const folder = await mkdtemp(join(storeFor(), 'release-'));
  const archive = join(folder, 'source.tar');
  const paths = ['package.json', 'scripts/embed.js', 'packages/lock/src', 'packages/fencing-pg/src'];
  await run('git', ['archive', '--output', archive, COMMIT, ...paths], { cwd: CHECKOUT });
  await run('tar', ['-xf', archive], { cwd: folder });
  await run(process.execPath, ['scripts/embed.js'], { cwd: folder });

  const entry = (name: string) => pathToFileURL(join(folder, 'packages', name, 'src/index.ts')).href;
  return {
    entries: { lock: entry('lock'), fence: entry('fencing-pg') },
    remove: () => rm(folder, { recursive: true }),
  };
}
