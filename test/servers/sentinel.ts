import { type Host, type Stoppable, stopAll, stoppable, untilReady } from './host.ts';
import { HOST } from './ports.ts';
import { localRedisHost, type RedisServer, startRedis } from './redis.ts';
import { callOnce } from './single-use.ts';
import { until } from './until.ts';

export interface SentinelServers extends Stoppable {
  /** With `name`, what `new Redis({ sentinels, name })` takes. */
  readonly sentinels: { host: string; port: number }[];
  readonly name: string;
  /** The two swap places in a failover. */
  readonly master: RedisServer;
  readonly replica: RedisServer;
  /** Promotes the replica, and waits until every sentinel says so. The old master has not been told yet. */
  promote(): Promise<void>;
  /** Promotes the replica, and waits until every sentinel says so and the old master follows it. */
  failover(): Promise<void>;
}

const NAME = 'locks';

/** Starts a master, a replica and three sentinels, as local processes. */
export async function startSentinel(): Promise<SentinelServers> {
  const options = { local: true, args: ['--repl-diskless-sync-delay', '0'] };
  const [master, replica] = await Promise.all([startRedis(options), startRedis(options)]);
  await follow(replica, master);
  const hosts = await Promise.all([watch(master), watch(master), watch(master)]);

  async function promote() {
    const { master: demoted, replica: promoted } = servers;
    // Refused until the sentinel has heard enough from the replica.
    await until('a failover to begin', () => callOnce({ port: hosts[0].port }, 'SENTINEL', 'FAILOVER', NAME));
    for (const { port } of hosts) {
      await until('the sentinels to agree', async () => {
        const address = await callOnce<string[]>({ port }, 'SENTINEL', 'GET-MASTER-ADDR-BY-NAME', NAME);
        return Number(address[1]) === promoted.port;
      });
    }
    Object.assign(servers, { master: promoted, replica: demoted });
  }

  async function failover() {
    await promote();
    const { master: promoted, replica: demoted } = servers;
    // What the sentinels would do themselves, some ten seconds later.
    if (demoted.running) {
      await follow(demoted, promoted);
      await demoted.call('CLIENT', 'KILL', 'TYPE', 'normal');
    }
  }

  const sentinels = hosts.map(({ port }) => ({ host: HOST, port }));
  const servers = { sentinels, name: NAME, master, replica, promote, failover };
  return stoppable(servers, () =>
    Promise.all([...hosts.map((host) => host.remove()), stopAll([master, replica])]),
  );
}

/** Makes `replica` replicate whatever answers at `master.port`, and waits for the first full copy. */
export async function follow(replica: RedisServer, master: { port: number }): Promise<void> {
  await replica.call('REPLICAOF', HOST, master.port);
  await until('the replica to catch up', async () =>
    /link_status:up/.test(await replica.call('INFO', 'replication')),
  );
}

/** Stops replication for good, so that the replica hears of nothing that follows. */
export async function cutOff(replica: RedisServer, master: RedisServer): Promise<void> {
  await replica.call('CONFIG', 'SET', 'masterauth', 'wrong');
  await master.call('CLIENT', 'KILL', 'TYPE', 'replica');
}

async function watch(master: RedisServer): Promise<Host> {
  const host = await localRedisHost(['--sentinel']);
  const config = [
    `sentinel monitor ${NAME} ${HOST} ${master.port} 2`,
    `sentinel failover-timeout ${NAME} 10000`,
  ];
  await host.start({ 'redis.conf': config.join('\n') });
  await untilReady('Sentinel', host, () => callOnce({ port: host.port }, 'PING'));
  return host;
}
