import type { Writable } from 'node:stream';
import type { Clock, Timer } from '../../../time/clock.ts';
import { type Client, type Emitter, firstSlots, ignore, listen } from './client.ts';
import { lockerOptions } from './ioredis-options.ts';
import { openSentinels } from './ioredis-sentinels.ts';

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
  sentinels?: unknown[] | null;
}

/** How often a client that is between two connections is checked for having been closed. */
const CLOSE_CHECK_MS = 500;

const HUNG_UP =
  'the server closed the connection during the handshake. A proxy such as twemproxy does so on HELLO and ' +
  'INFO: give the node as a URL, or set protocol: 2, enableReadyCheck: false and disableClientInfo: true';

/** Whether the node refused the connection's password or database. */
const isRefusal = (error: unknown): boolean => /^(auth|select)$/.test(Object(error).command?.name);

export function fromIoredis(client: IoredisClient, ownership: 'ours' | 'theirs', clock: Clock): Client {
  const options: Options = client.options;
  const { host, port, path, name, db, password, keyPrefix = '', sentinels } = options;
  const cleanUps: (() => void)[] = [];
  if (ownership === 'ours') {
    client.on('error', (error) => isRefusal(error) && Object(client).stream?.destroy());
    cleanUps.push(() => client.disconnect());
  }

  // When SELECT is refused, ioredis carries on in database 0, where its locks would exclude nobody.
  // When AUTH is, the calls that ioredis 5 has already sent run as the default user.
  let refusal: unknown;
  const unlessRefused = (call: Promise<unknown>) =>
    db || password ? call.then((reply) => (refusal ? Promise.reject(refusal) : reply)) : call;
  // Between two connections, ioredis 5 falls back to the database of its options, and keeps the true one aside.
  const database = (): number | undefined => (Object(client).prevCondition ?? client.condition)?.select ?? db;
  function duplicate(): Client {
    const settings = client.isCluster ? undefined : { ...lockerOptions(clock.nowMs), db: database() };
    return fromIoredis(client.duplicate(settings), 'ours', clock);
  }
  let isListening = false;

  return {
    address: client.isCluster ? 'cluster' : (name ?? path ?? `${host}:${port}`),
    topology: client.isCluster ? 'cluster' : sentinels ? 'sentinel' : 'server',
    keyPrefix: String(keyPrefix),
    isReady: () => client.status === 'ready' && !refusal,
    isClosed: () => client.status === 'end',
    wouldQueue: () =>
      ownership === 'theirs' && !client.isCluster && !['ready', 'end'].includes(client.status),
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
      if (ownership === 'theirs') cleanUps.push(onSilentEnd(client, clock, onEnd));
      // The refusal may have come before anyone listened. BUSY says nothing about the database.
      const onRefused = (error: unknown) => {
        if (isRefusal(error) && !Object(error).message.startsWith('BUSY')) refusal ??= error;
      };
      if (db && ['connect', 'ready'].includes(client.status))
        client.select(database() ?? db).catch(onRefused);
      if (client.status === 'wait') client.connect().catch(ignore);
    },
    eval: (script, keys, args) => unlessRefused(client.eval(script, keys.length, ...keys, ...args)),
    evalSha: (sha, keys, args) => unlessRefused(client.evalsha(sha, keys.length, ...keys, ...args)),
    cork: () => cork(client.isCluster ? Object(client).nodes('master') : [Object(client)]),
    info: (section) => client.call('info', section),
    masterSlots: () => firstSlots<string[]>(Object(client).slots ?? [], ([master]) => master),
    duplicate,
    replacement: duplicate,
    subscribe(channel, onMessage) {
      if (!isListening) client.on('message', (_, message) => onMessage(String(message)));
      isListening = true;
      return client.subscribe(channel);
    },
    // Subscribing again needs no right that the user might lack.
    ping: (channel) => client.subscribe(channel),
    ...(sentinels && { openSentinels: () => openSentinels(client, clock) }),
    close() {
      for (const cleanUp of cleanUps.splice(0)) cleanUp();
    },
  };
}

/** ioredis 5 emits no `end` if it is closed while it waits to reconnect. Returns a way to stop watching. */
function onSilentEnd(client: IoredisClient, clock: Clock, onEnd: () => void): () => void {
  let timer: Timer | undefined;
  function check(): void {
    timer?.cancel();
    if (Object(client).manuallyClosing) onEnd();
    else if (client.status === 'reconnecting') timer = clock.after(CLOSE_CHECK_MS, check, 'background');
  }
  const stopListening = listen(client, { reconnecting: check });
  if (client.status === 'reconnecting') check();
  return () => {
    timer?.cancel();
    stopListening();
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
