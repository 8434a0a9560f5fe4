import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import * as pglite from '@electric-sql/pglite';

/**
 * Jest refuses `import()` unless Node has a flag, and PGlite uses it to load Node's own modules. So under
 * Jest, PGlite's CommonJS file is run with each `import` turned into a `require`.
 */
function loadPglite(): typeof pglite {
  if (process.env.JEST_WORKER_ID === undefined || typeof require !== 'function') return pglite;
  const file = require.resolve('@electric-sql/pglite');
  const source = readFileSync(file, 'utf8').replaceAll(/\bawait import\(/g, 'await load(');
  const module = { exports: {} };
  const run = new Function('module', 'exports', 'require', 'load', '__filename', '__dirname', source);
  // PGlite declares a `require` of its own in places, so ours also goes by a second name.
  const load = createRequire(file);
  run(module, module.exports, load, load, file, dirname(file));
  return module.exports as typeof pglite;
}

const { PGlite } = loadPglite();

/** An empty database. Creating one takes several times as long as loading one, so the first is kept on disk. */
export async function openPglite(): Promise<pglite.PGlite> {
  // PGlite does not say which release it is, but its code differs from each to the next.
  const release = createHash('sha256').update(String(PGlite)).digest('hex').slice(0, 12);
  const file = resolve(`node_modules/.cache/fenced-redlock/pglite-${release}.tar`);
  try {
    return await PGlite.create({ loadDataDir: new Blob([readFileSync(file)]) });
  } catch {
    const db = await PGlite.create();
    // The copy only saves time, so a folder that cannot be written is no reason to fail.
    if (existsSync('node_modules')) await keepCopy(db, file).catch(() => {});
    return db;
  }
}

async function keepCopy(db: pglite.PGlite, file: string): Promise<void> {
  mkdirSync(dirname(file), { recursive: true });
  // Test files that run side by side must never read half a copy.
  const draft = `${file}.${randomUUID()}`;
  writeFileSync(draft, new Uint8Array(await (await db.dumpDataDir('none')).arrayBuffer()));
  renameSync(draft, file);
}
