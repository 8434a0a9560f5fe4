import { channel as diagnosticsChannel } from 'node:diagnostics_channel';
import { setMaxListeners } from 'node:events';
import { type Clock, sleep, waitAtMost } from '../../../time/clock.ts';
import { type Client, type Emitter, firstSlots, ignore, listen } from './client.ts';

interface ScriptInput {
  keys: string[];
  arguments: string[];
}

/** The part of a node-redis 5 or 6 client, cluster or sentinel that the lock uses. Its owner connects it. */
export interface NodeRedisClient extends Emitter {
  /** A cluster of node-redis 5 has none. */
  readonly isReady?: boolean;
  readonly isOpen: boolean;
  eval(script: string, input: ScriptInput): Promise<unknown>;
  evalSha(sha: string, input: ScriptInput): Promise<unknown>;
  /** A sentinel of node-redis 5 has none. */
  duplicate?(): NodeRedisClient;
  connect(): Promise<unknown>;
  subscribe(channel: string, listener: (message: string) => void): Promise<unknown>;
  destroy(): unknown;
}

interface Details {
  options?: { socket?: { host?: string; port?: number; path?: string } };
  _options?: { defaults?: { socket?: object } };
  masters?: unknown[];
  slots?: { master: unknown }[];
  _keyPrefix?: unknown;
  info?(section: string): Promise<unknown>;
  ping?(): Promise<unknown>;
  sendCommand?(args: string[], options: { abortSignal: AbortSignal }): Promise<unknown>;
  duplicate?(overrides?: object): NodeRedisClient;
  unsubscribe?(channel: string, listener: (message: string) => void): Promise<unknown>;
}

const CONNECT_MS = 1000;

type Call = () => Promise<unknown>;

/** As in ioredis. */
const TRYAGAIN_RETRIES = 16;
const TRYAGAIN_PAUSE_MS = 100;

/** A moving slot answers TRYAGAIN, having run nothing. Unlike ioredis, node-redis does not try again. */
async function outlastingSlotMove(clock: Clock, call: Call): Promise<unknown> {
  for (let retries = 0; ; retries++) {
    try {
      return await call();
    } catch (error) {
      if (retries === TRYAGAIN_RETRIES || !/^TRYAGAIN/.test(Object(error).message)) throw error;
      await sleep(clock, TRYAGAIN_PAUSE_MS);
    }
  }
}

export function fromNodeRedis(client: NodeRedisClient, clock: Clock): Client {
  const details = client as Details;
  const { host = 'localhost', port = 6379, path } = details.options?.socket ?? {};
  const topology = details.masters ? 'cluster' : details.options ? 'server' : 'sentinel';
  const send = (call: Call) => (topology === 'cluster' ? outlastingSlotMove(clock, call) : call());
  const duplicate = () =>
    client.duplicate ? copyOf(client, topology === 'server', clock) : standInFor(client, clock);
  let stopListening = ignore;

  return {
    address: topology === 'server' ? (path ?? `${host}:${port}`) : topology,
    topology,
    keyPrefix: String(details._keyPrefix ?? ''),
    isReady: () => client.isReady ?? (client.isOpen && (details.masters?.length ?? 0) > 0),
    isClosed: () => !client.isOpen,
    wouldQueue: () => topology === 'server' && client.isOpen && !client.isReady,
    watch({ onReady, onError, onEnd }) {
      const events: Record<string, () => void> =
        topology === 'cluster' ? { connect: onReady, disconnect: onEnd } : { ready: onReady, end: onEnd };
      stopListening = listen(client, { ...events, error: onError });
    },
    eval: (script, keys, args) => send(() => client.eval(script, { keys: [...keys], arguments: [...args] })),
    evalSha: (sha, keys, args) => send(() => client.evalSha(sha, { keys: [...keys], arguments: [...args] })),
    info: async (section) => details.info?.(section),
    masterSlots: () => firstSlots(details.slots ?? [], ({ master }) => master),
    duplicate,
    replacement() {
      if (topology !== 'server') return duplicate();
      const database = selectedDatabase(details);
      // A database in the URL would win over this one. The rest of the URL is in the options already.
      return database === undefined ? undefined : copyOf(client, true, clock, { database, url: undefined });
    },
    subscribe: (channel, onMessage) => client.subscribe(channel, onMessage),
    // A cluster and a sentinel would send it on another connection than the one that has subscribed.
    ping: async () => topology === 'server' && details.ping?.(),
    close: () => stopListening(),
  };
}

/**
 * A `select` of the application's is kept private, and left out of a duplicate. From 5.12 on, node-redis names
 * the database when it traces a command, so this makes it trace one that is aborted before it is sent.
 */
function selectedDatabase(client: Details): number | undefined {
  const commandStarts = diagnosticsChannel('tracing:node-redis:command:start');
  let database: number | undefined;
  const note = (message: unknown) => {
    database = Object(message).database;
  };
  commandStarts.subscribe(note);
  try {
    client.sendCommand?.(['PING'], { abortSignal: AbortSignal.abort() }).catch(ignore);
  } finally {
    commandStarts.unsubscribe(note);
  }
  return database;
}

/** A client of our own. node-redis forgets a socket that is still connecting when its client is destroyed. */
function copyOf(source: NodeRedisClient, isServer: boolean, clock: Clock, overrides: object = {}): Client {
  const closing = new AbortController();
  // A cluster gives it to a socket for each member.
  setMaxListeners(0, closing.signal);
  const { options, _options: { defaults } = {} } = source as Details;
  const socket = { ...(isServer ? options : defaults)?.socket, signal: closing.signal };
  const client = (source as Details).duplicate?.(
    isServer ? { ...overrides, socket } : { defaults: { ...defaults, socket } },
  ) as NodeRedisClient;
  const copy = fromNodeRedis(client, clock);
  client.on('error', ignore);
  let isClosed = false;
  let opening: Promise<unknown> = client.connect().catch(ignore);
  const destroy = async () => client.isOpen && client.destroy();

  return {
    ...copy,
    watch(events) {
      copy.watch(events);
      // A cluster of node-redis 5 says so before it knows its masters.
      if (!isServer) opening.then(() => !isClosed && copy.isReady() && events.onReady());
    },
    subscribe(channel, onMessage) {
      const subscribed = copy.subscribe(channel, onMessage);
      opening = subscribed.catch(ignore);
      return subscribed;
    },
    close() {
      copy.close();
      isClosed = true;
      // A group that is still connecting goes on to open more sockets, so it gets a moment to finish.
      const destroyed = isServer ? destroy() : waitAtMost(clock, CONNECT_MS, opening).then(destroy);
      destroyed.catch(ignore).then(() => closing.abort());
    },
  };
}

/** A sentinel of node-redis 5 cannot be copied, but it subscribes on a connection of its own. */
function standInFor(client: NodeRedisClient, clock: Clock): Client {
  let unsubscribe = ignore;
  return {
    ...fromNodeRedis(client, clock),
    watch: ({ onReady }) => clock.soon(() => client.isReady && onReady()),
    subscribe(channel, onMessage) {
      const subscribed = client.subscribe(channel, onMessage);
      unsubscribe = () =>
        void subscribed.then(() => (client as Details).unsubscribe?.(channel, onMessage)).catch(ignore);
      return subscribed;
    },
    close: () => unsubscribe(),
  };
}
