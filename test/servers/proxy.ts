import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { type Stoppable, stoppable } from './host.ts';
import { HOST, reservePort } from './ports.ts';

/** Requests travel from the client to the server, replies back. Leaving it out means both. */
export type Direction = 'requests' | 'replies';

export interface TcpProxy extends Stoppable {
  /** The target's URL, with the proxy's port. */
  readonly url: string;
  readonly port: number;
  /** How many connections are open. */
  readonly connections: number;
  /** How many connections were ever asked for, refused ones too. */
  readonly attempts: number;
  /** Delivers what arrives from now on `ms` late, in order. 0 ends it. */
  delay(ms: number, direction?: Direction): void;
  /** Holds everything back, on new connections too, until `resume`. */
  stall(direction?: Direction): void;
  resume(direction?: Direction): void;
  /** Drops the open connections, and whatever was held back on them. */
  cut(): void;
  /** Lets nothing more through the open connections and tells neither end, as a load balancer may. */
  silence(which?: 'all' | 'subscribers'): void;
  /** Resets new connections until `accept`. Open ones stay. */
  refuse(): void;
  accept(): void;
  /** Sends new connections to another server, as an address does after a failover. */
  retarget(server: { port: number }): void;
}

interface Conditions {
  delayMs: number;
  stalled: boolean;
}

/** Starts a TCP proxy to `target` in this process. Its controls take effect at once. */
export async function startProxy(target: string): Promise<TcpProxy> {
  const url = new URL(target);
  const upstream = { host: url.hostname, port: Number(url.port), noDelay: true, allowHalfOpen: true };
  const conditions = { requests: { delayMs: 0, stalled: false }, replies: { delayMs: 0, stalled: false } };
  const links = new Set<{ isSubscriber: boolean; flush(): void; cut(): void; silence(): void }>();
  let refusing = false;
  let attempts = 0;

  const listener = createServer({ noDelay: true, allowHalfOpen: true }, (client) => {
    attempts++;
    if (refusing) return void client.on('error', () => {}).resetAndDestroy();
    const server = connect(upstream);
    const finish = () => {
      if (lanes.every((lane) => lane.finished)) link.cut();
    };
    const lanes = [
      new Lane(client, server, conditions.requests, finish),
      new Lane(server, client, conditions.replies, finish),
    ];
    const link = {
      isSubscriber: false,
      silence() {
        for (const lane of lanes) lane.silent = true;
      },
      flush() {
        for (const lane of lanes) lane.flush();
      },
      cut() {
        links.delete(link);
        for (const lane of lanes) lane.drop();
      },
    };
    links.add(link);
    client.on('data', (chunk) => {
      link.isSubscriber ||= /\r\n[ps]?subscribe\r\n/i.test(chunk.toString('latin1'));
    });
  });
  const { port, release } = await reservePort();
  await once(listener.listen(port, HOST).unref(), 'listening');
  url.host = `${HOST}:${port}`;

  function change(update: Partial<Conditions>, direction?: Direction) {
    for (const each of direction ? [conditions[direction]] : Object.values(conditions)) {
      Object.assign(each, update);
    }
    for (const link of links) link.flush();
  }

  const proxy: Omit<TcpProxy, keyof Stoppable> = {
    url: url.href,
    port,
    get connections() {
      return links.size;
    },
    get attempts() {
      return attempts;
    },
    silence(which = 'all') {
      for (const link of links) if (which === 'all' || link.isSubscriber) link.silence();
    },
    delay: (delayMs, direction) => change({ delayMs }, direction),
    stall: (direction) => change({ stalled: true }, direction),
    resume: (direction) => change({ stalled: false }, direction),
    cut() {
      for (const link of links) link.cut();
    },
    retarget(server) {
      upstream.port = server.port;
    },
    refuse() {
      refusing = true;
    },
    accept() {
      refusing = false;
    },
  };
  return stoppable(proxy, async () => {
    proxy.cut();
    await once(listener.close(), 'close');
    release();
  });
}

/** One direction of one connection. The end of the stream queues behind the data, as on a real network. */
class Lane {
  finished = false;
  silent = false;
  private readonly queue: { dueMs: number; chunk: Buffer | 'end' }[] = [];
  private timer: NodeJS.Timeout | undefined;
  private readonly from: Socket;
  private readonly to: Socket;
  private readonly conditions: Conditions;
  private readonly onFinish: () => void;

  constructor(from: Socket, to: Socket, conditions: Conditions, onFinish: () => void) {
    this.from = from;
    this.to = to;
    this.conditions = conditions;
    this.onFinish = onFinish;
    from.on('data', (chunk: Buffer) => this.push(chunk));
    from.on('end', () => this.push('end')).on('error', () => this.push('end'));
    to.on('drain', () => from.resume()).on('close', () => from.resume());
  }

  flush(): void {
    clearTimeout(this.timer);
    for (let next = this.queue[0]; next && !this.conditions.stalled; next = this.queue[0]) {
      const waitMs = next.dueMs - performance.now();
      if (waitMs > 0) {
        this.timer = setTimeout(() => this.flush(), waitMs);
        return;
      }
      this.queue.shift();
      if (next.chunk === 'end') this.end();
      else if (this.to.writable && !this.to.write(next.chunk)) this.from.pause();
    }
  }

  drop(): void {
    clearTimeout(this.timer);
    this.from.destroy();
  }

  private push(chunk: Buffer | 'end'): void {
    if (this.silent) return;
    this.queue.push({ dueMs: performance.now() + this.conditions.delayMs, chunk });
    this.flush();
  }

  private end(): void {
    this.to.end(() => {
      this.finished = true;
      this.onFinish();
    });
  }
}
