import type { Clock } from '../../../time/clock.ts';
import { ignore, type Sentinels } from './client.ts';
import type { IoredisClient } from './ioredis.ts';
import { lockerOptions } from './ioredis-options.ts';

interface GroupOptions {
  name?: string;
  sentinels?: { host?: string; port?: number }[];
  sentinelUsername?: string;
  sentinelPassword?: string;
  sentinelTLS?: object;
}

const PLAIN_SERVER = { sentinels: null, name: null, db: 0, protocol: 2, enableOfflineQueue: false };

/** Connects to each sentinel that a Sentinel client of ioredis knows. */
export function openSentinels(client: IoredisClient, clock: Clock): Sentinels {
  const {
    name = '',
    sentinels = [],
    sentinelUsername,
    sentinelPassword,
    sentinelTLS,
  }: GroupOptions = client.options;
  const login = { username: sentinelUsername, password: sentinelPassword, tls: sentinelTLS };
  const connections = sentinels.map(({ host = 'localhost', port = 26_379 }) => {
    const connection = client.duplicate({
      ...lockerOptions(clock.nowMs),
      ...PLAIN_SERVER,
      ...login,
      host,
      port,
    });
    connection.on('error', ignore);
    return connection;
  });

  return {
    ask() {
      // A silent sentinel is asked nothing more until it has answered.
      const idle = connections.filter((one) => !(Object(one).commandQueue?.length > 0));
      return idle.map(async (connection) => {
        const fields = (await connection.call('sentinel', 'master', name)) as string[];
        return Object.fromEntries(fields.flatMap((field, i) => (i % 2 ? [] : [[field, fields[i + 1]]])));
      });
    },
    close() {
      for (const connection of connections) connection.disconnect();
    },
  };
}
