import {
  type PostgresServer,
  type RedisServer,
  startNodes,
  startPostgres,
  startProxy,
  stopAll,
} from '../servers/index.ts';
import type { Client, Links, Recording } from './client.ts';

export const NODES = 5;
export const WORKERS = 4;
export const LEASE_MS = 400;

/** The servers, which last for the whole run. */
export interface Servers {
  nodes: RedisServer[];
  /** Becomes the replica in a failover, and then trades places with the node. */
  spare: RedisServer;
  postgres: PostgresServer;
}

/** All that a fault can touch. */
export interface Stage {
  servers: Servers;
  clients: Client[];
  recording: Recording;
}

export async function startServers(): Promise<Servers> {
  const [[spare, ...nodes], postgres] = await Promise.all([
    startNodes(NODES + 1, { local: true, args: ['--repl-diskless-sync-delay', '0'] }),
    startPostgres(),
  ]);
  return { nodes, spare: spare as RedisServer, postgres };
}

export function stopServers({ nodes, spare, postgres }: Servers): Promise<unknown> {
  return stopAll([...nodes, spare, postgres]);
}

export async function startLinks({ nodes, postgres }: Servers): Promise<Links> {
  return {
    nodes: await Promise.all(nodes.map(({ url }) => startProxy(url))),
    postgres: await startProxy(postgres.url),
  };
}
