// Swaps each client library for the oldest supported release, which test/package.json installs under an alias.
// Vite resolves the imports of the files it transforms, and Node.js all others, so both need the swap.

const ALIASES = { ioredis: 'ioredis5', kysely: 'kysely28', pg: 'pg8.11' };

function aliasOf(specifier) {
  const [name, ...subpath] = specifier.split('/');
  return Object.hasOwn(ALIASES, name) ? [ALIASES[name], ...subpath].join('/') : undefined;
}

/** The module resolution hook for Node.js. */
export function resolve(specifier, context, next) {
  const alias = aliasOf(specifier);
  return alias ? next(alias, { ...context, parentURL: import.meta.url }) : next(specifier, context);
}

/** The Vite plugin. It also passes the hook on to test workers and every process they start. */
export function oldestClients() {
  const register = `import { registerHooks } from 'node:module';
    import { resolve } from ${JSON.stringify(import.meta.url)};
    registerHooks({ resolve });`;
  const flag = `--import=data:text/javascript,${encodeURIComponent(register)}`;
  process.env.NODE_OPTIONS = `${process.env.NODE_OPTIONS ?? ''} ${flag}`;
  return {
    name: 'oldest-clients',
    enforce: 'pre',
    resolveId(specifier) {
      const alias = aliasOf(specifier);
      return alias && this.resolve(alias, import.meta.filename);
    },
  };
}
