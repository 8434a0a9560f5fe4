import { createLocker, type LockerOptions } from '@fenced-redlock/lock';
import { beforeAll, onTestFinished } from 'vitest';
import {
  type PostgresServer,
  type RedisServer,
  startNodes,
  startPostgres,
  startScript,
  stopAll,
} from '../servers/index.ts';
import { openBank } from './bank.ts';
import type { Call, Reply } from './remote-client.ts';

/** Starts servers for this test file, and gives ways to use them that clean up after each test. */
export function useServers(nodeCount: number) {
  const servers = {} as { nodes: RedisServer[]; postgres: PostgresServer };
  beforeAll(async () => {
    [servers.nodes, servers.postgres] = await Promise.all([startNodes(nodeCount), startPostgres()]);
    return () => stopAll([...servers.nodes, servers.postgres]);
  });
  const urls = () => servers.nodes.map(({ url }) => url);

  function newLocker(options: Partial<LockerOptions> = {}) {
    const locker = createLocker({ nodes: urls(), ...options });
    onTestFinished(() => locker.close());
    return locker;
  }

  /** A client in another process. Without `fenced` its locker has no fence attached. */
  async function newProcess(database: string, { fenced = true } = {}) {
    const script = startScript<Reply>(new URL('remote-client.ts', import.meta.url), {
      nodes: urls(),
      database,
      fenced,
    });
    onTestFinished(() => script.stop());
    await script.receive();
    async function call(...message: Call) {
      script.send(message);
      const { value, error } = await script.receive();
      if (error) throw Object.assign(new Error(error.message), error);
      return value;
    }
    return { ...script, call };
  }

  /** A fresh database with a fence and one account, which holds 100. */
  async function newBank(options?: Parameters<typeof openBank>[1]) {
    const database = await servers.postgres.createDatabase();
    const bank = await openBank(database, { balances: { 1: 100 }, ...options });
    // Scenarios crash Postgres under idle connections.
    for (const pool of [bank.pool, bank.admin.pool]) pool.on('error', () => {});
    return bank;
  }

  return { servers, newLocker, newProcess, newBank };
}
