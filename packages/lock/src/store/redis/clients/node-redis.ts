import { type Clock, sleep } from '../../../time/clock.ts';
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
  duplicate(overrides?: object): NodeRedisClient;
  connect(): Promise<unknown>;
  subscribe(channel: string, listener: (message: string) => void): Promise<unknown>;
  destroy(): unknown;
}

interface Details {
  options?: { socket?: { host?: string; port?: number; path?: string } };
  masters?: unknown[];
  slots?: { master: unknown }[];
  _keyPrefix?: unknown;
  info?(section: string): Promise<unknown>;
  ping?(): Promise<unknown>;
}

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

export function fromNodeRedis(client: NodeRedisClient, ownership: 'ours' | 'theirs', clock: Clock): Client {
  const details = client as Details;
  const { host = 'localhost', port = 6379, path } = details.options?.socket ?? {};
  const topology = details.masters ? 'cluster' : details.options ? 'server' : 'sentinel';
  const send = (call: Call) => (topology === 'cluster' ? outlastingSlotMove(clock, call) : call());
  const cleanUps: (() => void)[] = [];
  let announceReady = ignore;

  if (ownership === 'ours') {
    let isClosed = false;
    const destroy = async () => isClosed && client.isOpen && client.destroy();
    client.on('error', ignore);
    // A client that was destroyed while it was connecting may finish connecting all the same.
    client
      .connect()
      .then(() => (isClosed ? destroy() : topology !== 'server' && announceReady()))
      .catch(ignore);
    cleanUps.push(() => {
      isClosed = true;
      destroy().catch(ignore);
    });
  }

  return {
    address: topology === 'server' ? (path ?? `${host}:${port}`) : topology,
    topology,
    keyPrefix: String(details._keyPrefix ?? ''),
    isReady: () => client.isReady ?? (client.isOpen && (details.masters?.length ?? 0) > 0),
    watch({ onReady, onError, onEnd }) {
      announceReady = onReady;
      const events = {
        server: { ready: onReady, end: onEnd },
        cluster: { connect: onReady, disconnect: onEnd },
        sentinel: { ready: onReady, end: onEnd },
      };
      cleanUps.unshift(listen(client, { ...events[topology], error: onError }));
    },
    eval: (script, keys, args) => send(() => client.eval(script, { keys: [...keys], arguments: [...args] })),
    evalSha: (sha, keys, args) => send(() => client.evalSha(sha, { keys: [...keys], arguments: [...args] })),
    info: async (section) => details.info?.(section),
    masterSlots: () => firstSlots(details.slots ?? [], ({ master }) => master),
    duplicate() {
      if (topology !== 'server') return fromNodeRedis(client.duplicate(), 'ours', clock);
      // node-redis 5 forgets a socket that is still connecting when its client is destroyed.
      const closing = new AbortController();
      const socket = { ...details.options?.socket, signal: closing.signal };
      const copy = fromNodeRedis(client.duplicate({ socket }), 'ours', clock);
      const close = () => {
        copy.close();
        closing.abort();
      };
      return { ...copy, close };
    },
    subscribe: (channel, onMessage) => client.subscribe(channel, onMessage),
    // A cluster and a sentinel would send it on another connection than the one that has subscribed.
    ping: async () => topology === 'server' && details.ping?.(),
    close() {
      for (const cleanUp of cleanUps.splice(0)) cleanUp();
    },
  };
}
