// Node, Bun, Deno and bundlers load the ES modules for `require` too, so they have one copy of each class.
// Jest cannot require an ES module. For it, each module gets a CommonJS twin: `lease.js` gets `lease.cjs`.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { build } from 'esbuild';
import { filesIn, root } from './packages.js';

const COMMON = {
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20',
  absWorkingDir: root,
  logOverride: { 'empty-import-meta': 'error' },
};

export async function buildCommonJs({ manifest, dist }) {
  const kysely = join(dist, 'bundled-kysely.cjs');
  let usesKysely = false;

  /** Bundles nothing, but points each import at what Jest can load. */
  function resolve({ kind, path, resolveDir }) {
    if (kind === 'entry-point') return undefined;
    if (path.startsWith('.')) return { external: true, path: path.replace(/\.js$/, '.cjs') };
    if (path !== 'kysely') return { external: true };
    usesKysely = true;
    return { external: true, path: `./${relative(resolveDir, kysely).replaceAll(sep, '/')}` };
  }

  await build({
    ...COMMON,
    entryPoints: filesIn(dist, /\.js$/),
    outdir: dist,
    outbase: dist,
    outExtension: { '.js': '.cjs' },
    sourcemap: true,
    sourcesContent: false,
    plugins: [{ name: 'twins', setup: (esbuild) => esbuild.onResolve({ filter: /./ }, resolve) }],
  });
  if (usesKysely) await bundleKysely(kysely);
  for (const { types } of Object.values(manifest.exports)) {
    if (types) declareTwin(join(dirname(dist), types.require));
  }
}

/** Kysely 0.29 is only an ES module, so the twins bring a copy of it. */
function bundleKysely(outfile) {
  const licence = readFileSync(join(root, 'node_modules/kysely/LICENSE'), 'utf8');
  const banner = { js: `/*! Kysely, converted to CommonJS.\n\n${licence}*/` };
  return build({ ...COMMON, entryPoints: ['kysely'], outfile, banner, minifyWhitespace: true });
}

/** Both kinds of importer get the same declarations, so that a token of one fits the other. */
function declareTwin(file) {
  const lines = [
    "// @ts-ignore `module: node16` takes this for a require of an ES module, but here it's only types.",
    `export * from './${basename(file, '.d.cts')}.js';`,
  ];
  writeFileSync(file, `${lines.join('\n')}\n`);
}
