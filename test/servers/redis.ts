import { containerHost, useContainers } from './container-host.ts';
import { type Host, type Stoppable, stoppable, untilReady } from './host.ts';
import { localHost } from './local-host.ts';
import { HOST } from './ports.ts';
import { redisProgram } from './programs.ts';
import { callOnce, type RedisCommand } from './single-use.ts';
import { until } from './until.ts';

export interface RedisOptions {
  /** Added to the command line, such as `['--maxmemory', '2mb']`. */
  args?: string[];
  /** Never a container: for nodes that have to reach each other. */
  local?: boolean;
}

export interface RedisServer extends Stoppable {
  readonly url: string;
  readonly port: number;
  /** False once killed. A frozen node is running. */
  readonly running: boolean;
  /** Sends one command on a connection of its own, as an administrator. Replies are RESP2. */
  call<Reply = unknown>(...command: RedisCommand): Promise<Reply>;
  /** SIGSTOP: connections are still accepted, and nothing is answered. */
  freeze(): Promise<void>;
  thaw(): Promise<void>;
  /** SIGKILL. */
  kill(): Promise<void>;
  /** Kills it if need be and starts it on the same port: empty, or with every write it had acknowledged. */
  restart(options?: { keepData?: boolean }): Promise<void>;
  /** Kills it and starts it with what it had at its last `SAVE`. */
  restartFromSnapshot(): Promise<void>;
}

/** The harness has its own user, so that tests are free to restrict the default one. */
const ADMIN = { username: 'harness', password: 'harness-secret' };

/** Starts one Redis node that keeps its data in memory only. */
export async function startRedis({ args = [], local }: RedisOptions = {}): Promise<RedisServer> {
  if (local || process.env.TEST_REDIS_VERSION || !(await useContainers()))
    return redisOn(await localRedisHost(args));
  const image = process.env.TEST_REDIS_IMAGE ?? 'redis:8';
  const command = ['redis-server', 'redis.conf', '--protected-mode', 'no', ...args];
  return redisOn(await containerHost({ image, command, innerPort: 6379, workDir: '/data' }));
}

/** Starts `count` independent nodes. */
export function startNodes(count: number, options?: RedisOptions): Promise<RedisServer[]> {
  return Promise.all(Array.from({ length: count }, () => startRedis(options)));
}

export async function localRedisHost(args: string[]) {
  return localHost(await redisProgram(), (port) => [
    'redis.conf',
    '--bind',
    HOST,
    '--port',
    `${port}`,
    ...args,
  ]);
}

export async function redisOn(host: Host): Promise<RedisServer> {
  let frozen = false;
  let snapshot = 0;
  const call: RedisServer['call'] = (...command) => callOnce({ port: host.port, ...ADMIN }, ...command);

  async function start() {
    frozen = false;
    const config = [
      'save ""',
      `dbfilename ${snapshot}.rdb`,
      `user ${ADMIN.username} on >${ADMIN.password} ~* &* +@all`,
    ];
    await host.start({ 'redis.conf': config.join('\n') });
    await untilReady('Redis', host, () => call('DBSIZE'));
  }

  // Nodes write no log, so a snapshot is taken on the way down. Pausing writes first makes it complete.
  async function freeze() {
    if (frozen || !host.running) return;
    await call('CLIENT', 'PAUSE', 86_400_000, 'WRITE');
    await until('a snapshot', () => call('SAVE')); // Refused while a replica is being served one.
    await host.signal('SIGSTOP');
    frozen = true;
  }

  async function thaw() {
    if (!frozen || !host.running) return;
    frozen = false;
    await host.signal('SIGCONT');
    await call('CLIENT', 'UNPAUSE');
  }

  async function kill() {
    await freeze();
    await host.crash();
  }

  async function restart({ keepData = false } = {}) {
    if (keepData) await freeze();
    else snapshot++;
    await restartFromSnapshot();
  }

  async function restartFromSnapshot() {
    await host.crash();
    await start();
  }

  await start();
  const server = {
    url: `redis://${HOST}:${host.port}`,
    port: host.port,
    get running() {
      return host.running;
    },
    call,
    freeze,
    thaw,
    kill,
    restart,
    restartFromSnapshot,
  };
  return stoppable(server, host.remove);
}
