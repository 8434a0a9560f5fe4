import { cpus } from 'node:os';
import type { Stoppable } from '../test/servers/host.ts';
import {
  type PostgresServer,
  type RedisServer,
  startCluster,
  startNodes,
  startPostgres,
  startProxy,
  stopAll,
} from '../test/servers/index.ts';
import { startEtcd } from './etcd.ts';
import type { Entrant, Scenario } from './scenario.ts';
import { Team } from './team.ts';

/** The servers and worker processes that one scenario after another runs on. */
export class Arena implements AsyncDisposable {
  readonly nodes: RedisServer[];
  readonly #postgres: PostgresServer;
  readonly #teams = new Map<string, Team>();
  /** Those that only the present scenario needs. Idle, they would take CPU from the others. */
  readonly #extraServers: Stoppable[] = [];
  #isolation: string | undefined;
  #database = '';

  static async open(): Promise<Arena> {
    return new Arena(...(await Promise.all([startNodes(5), startPostgres()])));
  }

  private constructor(nodes: RedisServer[], postgres: PostgresServer) {
    this.nodes = nodes;
    this.#postgres = postgres;
  }

  async describe(): Promise<string> {
    const info = (await this.nodes[0]?.call<string>('INFO', 'server')) ?? '';
    const redis = /redis_version:(\S+)/.exec(info)?.[1];
    return `${cpus().length} x ${cpus()[0]?.model}, Node ${process.version}, Redis ${redis}`;
  }

  /** Leaves nothing of earlier work. Every locker must have been closed, or it would start a recovery. */
  async clear(isolation?: string): Promise<void> {
    if (isolation !== this.#isolation) await this.#stopTeams();
    this.#isolation = isolation;
    await stopAll(this.#extraServers.splice(0));
    await Promise.all(this.nodes.map((node) => node.call('FLUSHALL')));
    this.#database = await this.#postgres.createDatabase();
  }

  teamOf({ name, pipelining }: Entrant): Team {
    const key = pipelining ? `${name}, pipelined` : name;
    const team = this.#teams.get(key) ?? new Team(key);
    this.#teams.set(key, team);
    return team;
  }

  /** Where an entrant is to connect. */
  async addressesFor({ nodes: count, delayMs }: Scenario, { servers }: Entrant) {
    const reach = async (url: string) => {
      if (!delayMs) return url;
      const proxy = this.#keep(await startProxy(url));
      proxy.delay(delayMs, 'replies');
      return proxy.url;
    };
    const urls = await this.#nodeUrls(servers, count ?? this.nodes.length);
    return { database: await reach(this.#database), nodes: await Promise.all(urls.map(reach)) };
  }

  async #nodeUrls(servers: Entrant['servers'], count: number): Promise<string[]> {
    if (servers === 'etcd') return [this.#keep(await startEtcd()).url];
    if (servers === 'cluster') {
      const [seed] = this.#keep(await startCluster()).seeds;
      return [`redis+cluster://${seed?.host}:${seed?.port}`];
    }
    if (servers === 'durable') {
      const args = ['--appendonly', 'yes', '--appendfsync', 'always'];
      return (await startNodes(count, { args, local: true })).map((node) => this.#keep(node).url);
    }
    return this.nodes.slice(0, count).map(({ url }) => url);
  }

  #keep<Server extends Stoppable>(server: Server): Server {
    this.#extraServers.push(server);
    return server;
  }

  async #stopTeams(): Promise<void> {
    await Promise.all([...this.#teams.values()].map((team) => team.stop()));
    this.#teams.clear();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.#stopTeams();
    await stopAll([...this.#extraServers, ...this.nodes, this.#postgres]);
  }
}
