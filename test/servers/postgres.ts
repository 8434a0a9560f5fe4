import { createHash } from 'node:crypto';
import { realpath, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { containerHost, useContainers } from './container-host.ts';
import { buildOnce, run } from './fetch.ts';
import { type Host, type Stoppable, stoppable, untilReady } from './host.ts';
import { localHost } from './local-host.ts';
import { startPgBouncer } from './pgbouncer.ts';
import { HOST } from './ports.ts';
import { beside, type Program, postgresProgram, storeFor } from './programs.ts';
import { executeOnce } from './single-use.ts';

export interface PostgresOptions {
  /** A major version from conda-forge. Default: `TEST_POSTGRES_VERSION`, or else whichever is at hand. */
  version?: string | number;
  /** Server settings, such as `{ synchronous_commit: 'off' }`. */
  settings?: Record<string, string | number | boolean>;
}

export interface PostgresServer extends Stoppable {
  /** The `postgres` database, as a superuser, never through PgBouncer. Every role needs a password. */
  readonly url: string;
  readonly port: number;
  /** Makes an empty database and gives its URL, which leads through PgBouncer if `TEST_PGBOUNCER=1`. */
  createDatabase(): Promise<string>;
  /** Has `fill` prepare a database, and gives a function that makes copies of it, as `createDatabase` would. */
  createTemplate(fill: (url: string) => Promise<void>): Promise<() => Promise<string>>;
  /** Ends it at once, with no checkpoint: WAL that was not yet written is lost. */
  crash(): Promise<void>;
  /** Crashes it if need be, and waits until it has recovered on the same port. */
  restart(): Promise<void>;
}

const USER = 'postgres';
const PASSWORD = 'postgres-secret';

/** Postgres's own way to crash. Unlike SIGKILL it takes the backends and the shared memory along. */
const CRASH_SIGNAL = 'SIGQUIT';

/** Starts a Postgres server with no data. */
export async function startPostgres(options: PostgresOptions = {}): Promise<PostgresServer> {
  const version = options.version?.toString() ?? process.env.TEST_POSTGRES_VERSION;
  const fsync = process.env.TEST_POSTGRES_FSYNC ?? 'on';
  const args = flags({ max_connections: 200, fsync, ...options.settings });
  const inContainer = !version && (await useContainers());
  const host = await (inContainer ? containerPostgresHost(args) : localPostgresHost(version, args));
  const url = `postgres://${USER}:${PASSWORD}@${HOST}:${host.port}/postgres`;

  async function restart() {
    await host.crash();
    await host.start();
    await untilReady('Postgres', host, () => executeOnce(url, 'select'));
  }

  await restart();
  const bouncer = process.env.TEST_PGBOUNCER === '1' ? await startPgBouncer({ url }) : undefined;
  const strategy = await fastestCopyStrategy(url);
  let databases = 0;

  async function copyOf(template: string) {
    const name = `test_${++databases}`;
    await executeOnce(url, `create database ${name} template ${template} ${strategy}`);
    return name;
  }

  const urlOf = (name: string) => new URL(name, bouncer?.url ?? url).href;
  const createDatabase = () => copyOf('template1').then(urlOf);

  async function createTemplate(fill: (url: string) => Promise<void>) {
    const template = await copyOf('template1');
    // Not through PgBouncer, whose idle connections would keep it from being copied.
    await fill(new URL(template, url).href);
    return () => copyOf(template).then(urlOf);
  }

  const server = { url, port: host.port, createDatabase, createTemplate, crash: host.crash, restart };
  return stoppable(server, () => Promise.all([bouncer?.stop(), host.remove()]));
}

/** Since version 15 a database is copied through the WAL by default, which takes twice as long. */
async function fastestCopyStrategy(url: string): Promise<string> {
  const [server] = await executeOnce(url, "select current_setting('server_version_num')::int as version");
  return server?.version >= 150_000 ? 'strategy file_copy' : '';
}

function containerPostgresHost(args: string[]): Promise<Host> {
  return containerHost({
    image: process.env.TEST_POSTGRES_IMAGE ?? 'postgres:18',
    command: ['postgres', ...args],
    innerPort: 5432,
    env: { POSTGRES_PASSWORD: PASSWORD },
    crashSignal: CRASH_SIGNAL,
  });
}

function flags(settings: NonNullable<PostgresOptions['settings']>): string[] {
  return Object.entries(settings).flatMap(([name, value]) => ['-c', `${name}=${value}`]);
}

async function localPostgresHost(version: string | undefined, args: string[]): Promise<Host> {
  const program = await postgresProgram(version);
  const listen = (port: number) => flags({ port, listen_addresses: HOST, unix_socket_directories: '' });
  const host = await localHost(program, (port) => ['-D', 'data', ...listen(port), ...args], CRASH_SIGNAL);
  await initialise(program, host.dir);
  return host;
}

/** Fills `dir/data`. Only an installation's first server pays for initdb; the others copy its result. */
async function initialise(program: Program, dir: string): Promise<void> {
  const { env, user } = program;
  const data = join(dir, 'data');
  const path = await realpath(program.path);
  const { stdout: version } = await run(path, ['--version'], { env });
  const id = createHash('sha256').update(`${path} ${version} ${process.getuid?.()}`).digest('hex');
  const template = join(storeFor(user), `initdb-${id.slice(0, 12)}`);
  await buildOnce(template, async () => {
    await writeFile(join(dir, 'password'), PASSWORD);
    const options = ['-U', USER, '--pwfile=password', '--auth=scram-sha-256', '-E', 'UTF8', '--no-locale'];
    await run(beside({ ...program, path }, 'initdb'), [...options, '--no-sync', data], {
      ...user,
      env,
      cwd: dir,
    });
    await run('mv', [data, template]);
  });
  await run('cp', ['-Rp', template, data]);
}
