import type { Listener } from '../../packages/lock/src/store/node-store.ts';
import type { Driver, Topology } from '../../packages/lock/src/store/redis/driver.ts';
import type { Actor } from './actor.ts';
import { disturbNodes } from './node-faults.ts';
import type { Faults } from './plan.ts';
import type { Simulation } from './simulation.ts';
import { digestOf, type ScriptCall, type VirtualNode } from './virtual-node.ts';
import { strikes, type World } from './world.ts';

type Strings = readonly string[];

interface Call extends ScriptCall {
  settle(reply: unknown): void;
}

/** The driver from one client to one node. The seed decides the fate of every call. */
export class Connection implements Driver {
  readonly address: string;
  readonly topology: Topology;
  readonly keyPrefix = '';
  readonly node: VirtualNode;
  /** Makes the next call one that is lost. */
  dropsNext = false;
  readonly #world: World;
  readonly #simulation: Simulation;
  readonly #actor: Actor;
  readonly #unanswered = new Set<Call>();
  #lastArrival = { request: 0, reply: 0 };
  #lastReply: unknown = 0;
  #travelling = 0;
  #state: 'up' | 'down' | 'closed' = 'up';
  /** Counts sockets. A reply is heard only on the one that carried its request. */
  #socket = 0;
  /** How often the node had restarted when this socket was opened. */
  #restarts: number;
  #watcher: { onReady(): void; onError(error: Error): void } | undefined;
  #subscription: { channel: string; listener: Listener } | undefined;

  constructor(world: World, actor: Actor, node: VirtualNode) {
    this.address = node.name;
    this.topology = world.plan.topology;
    this.node = node;
    this.#world = world;
    this.#simulation = world.simulation;
    this.#actor = actor;
    this.#restarts = node.restarts;
  }

  /** Not about to connect, and with nothing on its way in either direction. */
  get isQuiet(): boolean {
    return this.#state !== 'down' && this.#travelling + this.#unanswered.size === 0;
  }

  isReady(): boolean {
    return this.#state === 'up';
  }

  watch(onReady: () => void, onError: (error: Error) => void): void {
    this.#watcher = { onReady, onError };
  }

  eval(script: string, keys: Strings, args: Strings): Promise<unknown> {
    return this.#call({ sha: digestOf(script), keys, args, loads: true });
  }

  evalSha(sha: string, keys: Strings, args: Strings): Promise<unknown> {
    return this.#call({ sha, keys, args, loads: false });
  }

  info(): Promise<unknown> {
    return Promise.reject(new Error('ERR a virtual node answers INFO only in scripts'));
  }

  masterSlots(): number[] {
    return [];
  }

  replace(): void {
    if (this.#state === 'up') this.#reconnect(this.#latency(), 'rejected');
  }

  subscribe(channel: string, listener: Listener): void {
    this.#subscription = { channel, listener };
    const deliver = (run: () => void) => this.#after(this.#latency(), () => this.isReady() && run());
    this.#travel('request', false, () => {
      this.node.channels.set(channel, (message) => {
        if (this.isReady() && !this.#strikes('deaf')) deliver(() => listener.onMessage(message));
      });
      deliver(() => listener.onSubscribed());
    });
  }

  checkSubscription(): void {}

  close(): void {
    this.#state = 'closed';
    this.#rejectAll();
  }

  /** The client notices that its socket has gone. Requests that are on their way may still run. */
  cut(): void {
    this.#after(this.#latency(), () => {
      if (this.#state !== 'up') return;
      const { random } = this.#simulation;
      this.#reconnect(
        random.integer(1, this.#world.plan.outageMs),
        random.pick('rejected', 'resent', 'forgotten'),
      );
      // Without an error it looks like a connection attempt that gets no answer.
      if (random.chance(0.7)) this.#watcher?.onError(new Error('connection cut'));
    });
  }

  /** A client rejects its unanswered calls, sends them again on its next socket, or never settles them. */
  #reconnect(afterMs: number, unanswered: 'rejected' | 'resent' | 'forgotten'): void {
    this.#simulation.log(() => `is cut off from ${this.address}, and its calls are ${unanswered}`);
    this.#state = 'down';
    this.#socket++;
    if (unanswered === 'rejected') this.#rejectAll();
    if (unanswered === 'forgotten') this.#unanswered.clear();
    this.#after(afterMs, () => {
      if (this.#state === 'closed') return;
      this.#state = 'up';
      this.#restarts = this.node.restarts;
      this.#lastArrival = { request: 0, reply: 0 };
      for (const call of this.#unanswered) this.#send(call, true, call.settle);
      if (this.#subscription) this.subscribe(this.#subscription.channel, this.#subscription.listener);
      this.#watcher?.onReady();
    });
  }

  #rejectAll(): void {
    for (const call of this.#unanswered) call.settle(new Error('connection closed'));
  }

  #call(script: ScriptCall): Promise<unknown> {
    if (!this.isReady()) return Promise.reject(new Error('not connected'));
    const { random } = this.#simulation;
    const { lagMs, timeoutMs, ttlMs } = this.#world.plan;
    return new Promise((resolve, reject) => {
      const settle = (reply: unknown) => {
        if (!this.#unanswered.delete(call)) return;
        this.#simulation.log(() => `hears ${this.address}: ${reply}`);
        if (reply instanceof Error) return reject(reply);
        resolve(this.#strikes('mismatch') ? this.#lastReply : reply);
        this.#lastReply = reply;
      };
      const call = { ...script, settle };
      this.#unanswered.add(call);

      const inOrder = !this.#strikes('reorder');
      if (this.#strikes('repeat')) this.#send(call, inOrder);
      if (this.dropsNext || this.#strikes('drop')) {
        this.dropsNext = false;
        if (random.chance(0.5)) this.#send(call, inOrder);
        this.#after(random.pick(1, 1, lagMs, timeoutMs * 2), () => settle(new Error('call lost')));
      } else this.#send(call, inOrder, settle);

      if (this.#strikes('cut')) this.cut();
      if (this.#strikes('pause')) this.#actor.pause(random.integer(1, ttlMs * 2), 'paused');
      if (this.#strikes('suspend')) this.#actor.pause(random.integer(1, ttlMs * 2), 'suspended');
    });
  }

  #send(call: ScriptCall, inOrder: boolean, onReply?: (reply: unknown) => void): void {
    const { node } = this;
    const [socket, restarts] = [this.#socket, this.#restarts];
    this.#travel('request', inOrder, () => {
      disturbNodes(this.#world, node);
      if (node.restarts !== restarts) return;
      node.call(call, (reply) => {
        this.#simulation.log(() => {
          const text = JSON.stringify([...call.keys, ...call.args].join(' ').replaceAll('"', "'"));
          return `${node.name} runs for ${this.#actor.name} ${text.replaceAll('\\u0000', '|')} -> ${reply}`;
        });
        // The batch script reports an error in one of its groups, and goes on.
        if (String(reply).includes('"type":"error"')) this.#world.violations.push(`script failed: ${reply}`);
        if (!onReply || socket !== this.#socket) return;
        this.#travel('reply', inOrder, () => socket === this.#socket && onReply(reply));
      });
    });
  }

  #travel(leg: 'request' | 'reply', inOrder: boolean, arrive: () => void): void {
    let at = this.#simulation.now + this.#latency();
    if (inOrder) {
      at = Math.max(at, this.#lastArrival[leg]);
      this.#lastArrival[leg] = at;
    }
    this.#travelling++;
    this.#simulation.at(at, leg === 'reply' ? this.#actor : undefined, () => {
      this.#travelling--;
      arrive();
    });
  }

  #latency(): number {
    const spreadMs = this.#strikes('lag') ? this.#world.plan.lagMs : 0.5;
    return 0.1 + this.#simulation.random.fraction() * spreadMs;
  }

  #after(ms: number, run: () => void): void {
    this.#simulation.at(this.#simulation.now + ms, this.#actor, run);
  }

  #strikes(fault: keyof Faults): boolean {
    return strikes(this.#world, fault);
  }
}
