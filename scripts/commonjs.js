// `require` gives the ES modules wherever it can, so that a program has one copy of each class. Jest
// cannot require an ES module. For it, each module gets a CommonJS twin: `lease.js` gets `lease.cjs`.
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve as absolute, basename, join, relative, sep } from 'node:path';
import { build } from 'esbuild';
import { filesIn, root } from './packages.js';

const COMMON = {
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node26',
  absWorkingDir: root,
  logOverride: { 'empty-import-meta': 'error' },
};

export async function buildCommonJs({ manifest, dist }) {
  const kysely = join(dist, 'bundled-kysely.cjs');
  let usesKysely = false;

  /** Bundles nothing, but points each import at what Jest can load. */
  function resolve({ kind, path, resolveDir }) {
    // Resolved by esbuild, the file would count as Node's kind of ES module, for which the default
    // export of another twin is its whole `exports`.
    if (kind === 'entry-point') return { path: absolute(resolveDir, path) };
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
  for (const entry of Object.values(manifest.exports)) {
    if (entry.import) writeRequireEntry(dist, basename(entry.import, '.js'));
  }
}

/** Kysely 0.29 is only an ES module, so the twins bring a copy of it. */
function bundleKysely(outfile) {
  const licence = readFileSync(join(root, 'node_modules/kysely/LICENSE'), 'utf8');
  const banner = { js: `/*! Kysely, converted to CommonJS.\n\n${licence}*/` };
  return build({ ...COMMON, entryPoints: ['kysely'], outfile, banner, minifyWhitespace: true });
}

/** What `require` resolves to, and its types. No export condition tells Jest from Deno, so it has to try. */
function writeRequireEntry(dist, name) {
  writeFileSync(
    join(dist, `${name}.require.cjs`),
    `try {
  module.exports = require('./${name}.js');
} catch {
  module.exports = require('./${name}.cjs');
}
`,
  );
  // The same declarations for both kinds of importer, so that a token of one fits the other.
  writeFileSync(
    join(dist, `${name}.d.cts`),
    `// @ts-ignore With \`module: node16\`, TypeScript holds that an ES module cannot be required.
export * from './${name}.js';
`,
  );
}
