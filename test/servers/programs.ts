import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { fetchInto, type Packages } from './fetch.ts';

export interface Program {
  path: string;
  env: NodeJS.ProcessEnv;
  /** Whom to run it as, if not ourselves. */
  user?: { uid: number; gid: number } | undefined;
}

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));

/** Postgres and PgBouncer refuse to run as root. */
const UNPRIVILEGED = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : undefined;

/** Where fetched programs are kept: in the checkout, unless the user who has to run them cannot enter it. */
export function storeFor(user?: Program['user']): string {
  const reachable = !user || spawnSync('test', ['-x', CHECKOUT], user).status === 0;
  return reachable ? join(CHECKOUT, '.servers') : '/var/cache/fenced-redlock';
}

export function redisProgram(version = process.env.TEST_REDIS_VERSION): Promise<Program> {
  if (version === 'valkey') return pinned('valkey-server', 'valkey-server');
  if (version) return pinned('redis-server', `redis-server=${version}`);
  return anyVersion('redis-server', { conda: 'redis-server', debian: 'redis-server', brew: 'redis' });
}

export function postgresProgram(version?: string): Promise<Program> {
  if (version) return pinned('postgres', `postgresql=${version}`, UNPRIVILEGED);
  const packages = { conda: 'postgresql', debian: 'postgresql', brew: 'postgresql' };
  return anyVersion('postgres', packages, UNPRIVILEGED);
}

export function pgBouncerProgram(): Promise<Program> {
  return anyVersion('pgbouncer', { debian: 'pgbouncer', brew: 'pgbouncer' }, UNPRIVILEGED);
}

export function twemproxyProgram(): Promise<Program> {
  return anyVersion('nutcracker', { debian: 'nutcracker', brew: 'nutcracker' });
}

export function etcdProgram(): Promise<Program> {
  return anyVersion('etcd', { debian: 'etcd-server', brew: 'etcd' });
}

export function runtimeProgram(name: 'bun' | 'deno'): Promise<Program> {
  return pinned(name, { bun: 'bun=1.3', deno: 'deno=2.8' }[name]);
}

function pinned(name: string, conda: string, user?: Program['user']): Promise<Program> {
  return fetched(name, conda.replace('=', '-'), { conda }, user);
}

async function anyVersion(name: string, packages: Packages, user?: Program['user']): Promise<Program> {
  const path = find(name, [...debianDirs('/'), ...(process.env.PATH ?? '').split(delimiter)]);
  return path ? { path, env: process.env, user } : fetched(name, name, packages, user);
}

async function fetched(name: string, folder: string, packages: Packages, user: Program['user']) {
  const root = join(storeFor(user), folder);
  await fetchInto(root, packages);
  const path = find(name, [join(root, 'bin'), ...debianDirs(root)]);
  if (!path) throw new Error(`${root} holds no ${name}. Delete that folder to fetch it again.`);
  // Unpacked Debian packages find their libraries only when told where.
  const libraries = subdirs(join(root, 'usr/lib')).join(delimiter);
  return { path, env: { ...process.env, ...(libraries && { LD_LIBRARY_PATH: libraries }) }, user };
}

/** Debian keeps Postgres off the PATH, in a folder per version. */
function debianDirs(root: string): string[] {
  const postgres = subdirs(join(root, 'usr/lib/postgresql')).map((dir) => join(dir, 'bin'));
  return [...postgres.reverse(), join(root, 'usr/bin'), join(root, 'usr/sbin')];
}

function subdirs(dir: string): string[] {
  return existsSync(dir) ? readdirSync(dir).map((name) => join(dir, name)) : [];
}

function find(name: string, dirs: string[]): string | undefined {
  return dirs.map((dir) => join(dir, name)).find(existsSync);
}

/** Another program of the same installation. */
export function beside(program: Program, name: string): string {
  return join(dirname(program.path), name);
}
