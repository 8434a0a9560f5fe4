import { Redis } from 'ioredis';
import pg from 'pg';
import { HOST } from './ports.ts';

// A connection per command has no state to repair after a restart, and none that a test could count.

export type RedisCommand = [command: string, ...args: (string | number | Buffer)[]];

export async function callOnce<Reply>(
  target: { port: number; username?: string; password?: string },
  ...[command, ...args]: RedisCommand
): Promise<Reply> {
  const client = new Redis({
    ...target,
    host: HOST,
    protocol: 2,
    retryStrategy: null,
    enableReadyCheck: false,
    disableClientInfo: true,
    disconnectTimeout: 0,
  });
  client.on('error', reportedByTheCommand);
  try {
    return (await client.call(command, ...args)) as Reply;
  } finally {
    client.disconnect();
  }
}

export async function executeOnce(url: string, sql: string): Promise<pg.QueryResultRow[]> {
  const client = new pg.Client(url);
  client.on('error', reportedByTheCommand);
  await client.connect();
  const { rows } = await client.query(sql).finally(() => client.end());
  return rows;
}

function reportedByTheCommand() {}
