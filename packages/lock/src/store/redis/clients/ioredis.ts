import type { Writable } from 'node:stream';
import { type Client, type Emitter, firstSlots, ignore, listen, type SentinelAnswer } from './client.ts';

/** The part of an ioredis 5 or 6 `Redis` or `Cluster` that the lock uses. */
export interface IoredisClient extends Emitter {
  readonly status: string;
  readonly isCluster: boolean;
  readonly options: object;
  /** Has the database that it means to be in, which a `select` of the application's changes. */
  readonly condition?: { select: number } | null;
  eval(script: string, keyCount: number, ...keysAndArgs: string[]): Promise<unknown>;
  evalsha(sha: string, keyCount: number, ...keysAndArgs: string[]): Promise<unknown>;
  call(command: string, ...args: string[]): Promise<unknown>;
  select(db: number): Promise<unknown>;
  duplicate(override?: object): IoredisClient;
  connect(): Promise<unknown>;
  subscribe(channel: string): Promise<unknown>;
  disconnect(): void;
}

interface Options {
  host?: string;
  port?: number;
  path?: string;
  name?: string | null;
  db?: number;
  password?: string | null;
  keyPrefix?: string;
  sentinels?: { host?: string; port?: number }[] | null;
  sentinelUsername?: string;
  sentinelPassword?: string;
  sentinelTLS?: object;
}

/** What every connection that this library opens has, whatever it was copied from. */
export const OWN_OPTIONS = {
  disconnectTimeout: 100,
  // The ready check needs INFO, which a minimal ACL user lacks.
  enableReadyCheck: false,
  // If the connection closes during CLIENT SETINFO, ioredis 5 calls itself ready and never reconnects.
  disableClientInfo: true,
};

/** A connection that has lasted this long counts as having worked. */
const SETTLED_MS = 1000;

const HUNG_UP =
  'the server closed the connection during the handshake. A proxy such as twemproxy does so on HELLO and ' +
  'INFO: give the node as a URL, or set protocol: 2, enableReadyCheck: false and disableClientInfo: true';

/** The options of a connection that carries a locker's calls. */
export function lockerOptions(nowMs: () => number): object {
  // Counted here: ioredis 5 resets its count on connecting, even if the password is then refused.
  let failures = 0;
  let failedAt = -Infinity;
  return {
    ...OWN_OPTIONS,
    lazyConnect: false,
    enableOfflineQueue: true,
    // Calls fail with their connection instead of being sent again long afterwards.
    maxRetriesPerRequest: 0,
    // ioredis 5 leaves a rejection unhandled when its own resubscription fails.
    autoResubscribe: false,
    retryStrategy() {
      failures = nowMs() - failedAt > SETTLED_MS ? 0 : failures + 1;
      failedAt = nowMs();
      return Math.min(failures * 25, 250);
    },
  };
}

/** Whether the node refused the connection's password or database. */
const isRefusal = (error: unknown): boolean => /^(auth|select)$/.test(Object(error).command?.name);

export function fromIoredis(
  client: IoredisClient,
  ownership: 'ours' | 'theirs',
  nowMs: () => number,
): Client {
  const options: Options = client.options;
  const { host, port, path, name, db, password, keyPrefix = '', sentinels } = options;
  const cleanUps: (() => void)[] = [];
  if (ownership === 'ours') {
    client.on('error', (error) => isRefusal(error) && Object(client).stream?.destroy());
    cleanUps.push(() => client.disconnect());
    // A copy of a `lazyConnect` Cluster would otherwise never connect.
    if (client.status === 'wait') client.connect().catch(ignore);
  }

  // When SELECT is refused, ioredis carries on in database 0, where its locks would exclude nobody.
  // When AUTH is, the calls that ioredis 5 has already sent run as the default user.
  let refusal: unknown;
  const unlessRefused = (call: Promise<unknown>) =>
    db || password ? call.then((reply) => (refusal ? Promise.reject(refusal) : reply)) : call;
  const database = () => client.condition?.select ?? db;
  let isListening = false;

  return {
    address: client.isCluster ? 'cluster' : (name ?? path ?? `${host}:${port}`),
    topology: client.isCluster ? 'cluster' : sentinels ? 'sentinel' : 'server',
    keyPrefix: String(keyPrefix),
    isReady: () => client.status === 'ready' && !refusal,
    watch({ onReady, onError, onEnd }) {
      // From `connect` until `ready` or an error.
      let isShakingHands = false;
      const listeners = {
        connect() {
          refusal = undefined;
          isShakingHands = !client.isCluster;
        },
        ready() {
          isShakingHands = false;
          if (refusal) onError(refusal);
          else onReady();
        },
        error(error: unknown) {
          isShakingHands = false;
          if (isRefusal(error)) refusal = error;
          // A Cluster's own error says only that it could not refresh its slots.
          onError(Object(error).lastNodeError ?? error);
        },
        close: () => isShakingHands && onError(new Error(HUNG_UP)),
        end: onEnd,
      };
      cleanUps.unshift(listen(client, listeners));
      // The refusal may have come before anyone listened. BUSY says nothing about the database.
      const onRefused = (error: unknown) => {
        if (isRefusal(error) && !Object(error).message.startsWith('BUSY')) refusal ??= error;
      };
      if (db && client.status !== 'connecting') client.select(database() ?? db).catch(onRefused);
    },
    eval: (script, keys, args) => unlessRefused(client.eval(script, keys.length, ...keys, ...args)),
    evalSha: (sha, keys, args) => unlessRefused(client.evalsha(sha, keys.length, ...keys, ...args)),
    cork: () => cork(client.isCluster ? Object(client).nodes('master') : [Object(client)]),
    info: (section) => client.call('info', section),
    masterSlots: () => firstSlots<string[]>(Object(client).slots ?? [], ([master]) => master),
    duplicate() {
      const copy = client.duplicate(
        client.isCluster ? undefined : { ...lockerOptions(nowMs), db: database() },
      );
      return fromIoredis(copy, 'ours', nowMs);
    },
    subscribe(channel, onMessage) {
      if (!isListening) client.on('message', (_, message) => onMessage(String(message)));
      isListening = true;
      return client.subscribe(channel);
    },
    // Subscribing again needs no right that the user might lack.
    ping: (channel) => client.subscribe(channel),
    ...(sentinels && { askSentinels: sentinelAsker(client, cleanUps, nowMs) }),
    close() {
      for (const cleanUp of cleanUps.splice(0)) cleanUp();
    },
  };
}

/** ioredis writes each call to its socket by itself. With a call for each slot, that is a quarter of all the work. */
function cork(connections: { stream?: Writable }[]): () => void {
  const sockets = connections.map(({ stream }) => stream);
  for (const socket of sockets) socket?.cork();
  return () => {
    for (const socket of sockets) socket?.uncork();
  };
}

/** Connects to each sentinel when it is first used. */
function sentinelAsker(client: IoredisClient, cleanUps: (() => void)[], nowMs: () => number) {
  const { name, sentinels, sentinelUsername, sentinelPassword, sentinelTLS }: Options = client.options;
  const login = { username: sentinelUsername, password: sentinelPassword, tls: sentinelTLS };
  const plain = { sentinels: null, name: null, db: 0, protocol: 2, enableOfflineQueue: false };
  let connections: IoredisClient[] | undefined;
  function connect({ host = 'localhost', port = 26_379 }): IoredisClient {
    const connection = client.duplicate({ ...lockerOptions(nowMs), ...plain, ...login, host, port });
    connection.on('error', ignore);
    cleanUps.push(() => connection.disconnect());
    return connection;
  }
  return (): Promise<SentinelAnswer>[] => {
    connections ??= (sentinels ?? []).map(connect);
    // A silent sentinel is asked nothing more until it has answered.
    const idle = connections.filter((one) => !(Object(one).commandQueue?.length > 0));
    return idle.map(async (connection) => {
      const fields = (await connection.call('sentinel', 'master', name as string)) as string[];
      return Object.fromEntries(fields.flatMap((field, i) => (i % 2 ? [] : [[field, fields[i + 1]]])));
    });
  };
}
