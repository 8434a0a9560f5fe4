import { assembleLocker } from '../../packages/lock/src/assemble-locker.ts';
import { checkSettings } from '../../packages/lock/src/settings.ts';
import { Encoder } from '../../packages/lock/src/store/redis/codec.ts';
import { RedisStore } from '../../packages/lock/src/store/redis/redis-store.ts';
import { Random } from '../random.ts';
import { Actor } from './actor.ts';
import { Caller } from './caller.ts';
import { Connection } from './connection.ts';
import { overlaps, tokenViolations } from './history.ts';
import { MemoryFence } from './memory-fence.ts';
import { NAMES, PREFIX } from './names.ts';
import { type Choices, HIGH_COUNTER, makePlan, NO_FAULTS } from './plan.ts';
import { type Command, Simulation } from './simulation.ts';
import { takeTurn } from './turns.ts';
import { VirtualNode } from './virtual-node.ts';
import { type Client, meetsMisleadingCounter, strikes, type World } from './world.ts';

/** In virtual time. A calm schedule must end before a forgotten key could expire and hide the fault. */
const LIMIT_MS = { calm: 20_000, other: 120_000 };
/** Several times what the busiest sound schedule takes. */
const MAX_SCRIPT_CALLS = 6000;
/** A locker tidies up after its waiters and minimum holds at ticks that are no further apart than this. */
const TIDY_MS = 300;

/** One seed's run: lockers at work under faults, then the faults end, and then the lockers close. */
export class Schedule {
  readonly seed: number;
  readonly world: World;
  readonly #fence: MemoryFence;
  #stage: string | undefined = 'a call never settled';

  constructor(seed: number, traced: boolean, choices: Choices) {
    const simulation = new Simulation(new Random(seed), traced);
    const plan = makePlan(simulation.random, choices);
    const nodes = plan.nodeEpochsMs.map(
      (epochMs, index) => new VirtualNode(simulation, seed, index, epochMs),
    );
    this.seed = seed;
    this.world = {
      simulation,
      plan,
      faults: plan.faults,
      counts: {},
      nodes,
      clients: [],
      issues: [],
      tenures: [],
      foundings: [],
      violations: [],
    };
    this.#fence = new MemoryFence(simulation);
    for (const node of nodes) node.onFounding = () => this.#noteFounding();
    simulation.at(0, undefined, () => this.#play());
  }

  /** Runs until it needs Redis. Returns no commands once it is over and has been judged. */
  async advance(): Promise<Command[]> {
    const { simulation, plan, nodes, issues, tenures, violations } = this.world;
    const commands = await simulation.advance(plan.climate === 'calm' ? LIMIT_MS.calm : LIMIT_MS.other);
    if (simulation.scriptCalls > MAX_SCRIPT_CALLS) violations.push(`spins: ${MAX_SCRIPT_CALLS} script calls`);
    else if (commands.length > 0) return commands;

    for (const tenure of tenures) if (meetsMisleadingCounter(this.world, tenure)) tenure.minimumUntil = 0;
    const hasKeptCounters = nodes.every(({ forgotAt }) => forgotAt === -Infinity);
    if (hasKeptCounters || plan.fenced) violations.push(...tokenViolations(issues));
    if (plan.climate !== 'storm' && plan.climate !== 'scramble')
      violations.push(...overlaps(tenures, this.world.foundings));
    if (this.#stage) violations.push(`stuck: ${this.#stage}`);
    return [];
  }

  async #play(): Promise<void> {
    const { world } = this;
    const { simulation, plan, nodes, clients, violations } = world;
    for (const node of plan.hasHighCounters ? nodes : []) {
      // A key without a counter of its own reads this one, the lowest.
      node.addToSortedSet(NAMES.whole.counters, HIGH_COUNTER + simulation.random.integer(0, 2), 'floor');
    }
    await Promise.all(plan.clientEpochsMs.map((epochMs, index) => this.#live(index, epochMs)));

    this.#stage = 'the keys cannot be had after the faults have ended';
    world.faults = NO_FAULTS;
    for (const connection of clients.flatMap(({ connections }) => connections)) connection.dropsNext = false;
    await this.#quiet();
    await this.#checkRemnants();
    const last = new Caller(world, simulation.random.pick(...clients.filter(({ isClosed }) => !isClosed)));
    await last.sleep(0);
    const held = await last.acquire(plan.keys, { waitMs: Infinity });
    if (held) await last.release(held);
    else violations.push(`stuck: ${this.#stage}`);

    this.#stage = 'close never settled';
    for (const client of clients) await this.#close(client);
    this.#stage = undefined;
  }

  /** One client's work. The first is there from the start to the end. */
  async #live(index: number, epochMs: number): Promise<void> {
    const { world } = this;
    const { simulation, plan } = world;
    const actor = new Actor(simulation, `c${index + 1}`, epochMs);
    await actor.sleep(index === 0 ? 0 : simulation.random.between(0, plan.lateStartMs));
    const client = this.#start(actor);

    const work = async () => {
      const caller = new Caller(world, client);
      for (let turn = 0; turn < plan.turnsPerCaller; turn++) await takeTurn(caller);
    };
    const closeEarly = async () => {
      await actor.sleep(simulation.random.between(0, plan.holdMs * 3));
      await this.#close(client);
    };
    await Promise.all([
      ...Array.from({ length: plan.callersPerClient }, work),
      index > 0 && strikes(world, 'close') && closeEarly(),
    ]);
  }

  #start(actor: Actor): Client {
    const { world } = this;
    const { ttlMs, timeoutMs, recoveryMs, counterCap, fenced } = world.plan;
    const connections = world.nodes.map((node) => new Connection(world, actor, node));
    const link = {
      prefix: PREFIX,
      timeoutMs,
      counterCap: { server: counterCap, slot: counterCap },
      clock: actor,
      encoder: new Encoder(PREFIX),
    };
    const fence = fenced ? this.#fence.seenFrom(actor) : [];
    const locker = assembleLocker(
      connections.map((connection) => new RedisStore(connection, link)),
      checkSettings({ label: actor.name, fence, ttlMs, timeoutMs, recoveryMs }),
      actor,
    );
    const client = { actor, locker, connections, isClosed: false };
    world.clients.push(client);
    return client;
  }

  async #close(client: Client): Promise<void> {
    const { actor, locker } = client;
    await actor.sleep(0);
    this.world.simulation.log(() => 'closes');
    client.isClosed = true;
    await locker.close();
    await actor.sleep(1 / 64);
    if (actor.timers > 0)
      this.world.violations.push(`a timer outlives close: ${actor.name} has ${actor.timers}`);
  }

  #noteFounding(): void {
    const { simulation, nodes } = this.world;
    if (!nodes.every(({ isUnfounded }) => isUnfounded)) return;
    this.world.foundings.push({
      forgotAt: Math.max(...nodes.map(({ forgotAt }) => forgotAt)),
      at: simulation.now,
    });
  }

  async #quiet(): Promise<void> {
    const { simulation, plan, clients } = this.world;
    if (plan.climate === 'calm') await simulation.sleep(TIDY_MS);
    do await simulation.sleep(20);
    while (!clients.every(({ connections }) => connections.every(({ isQuiet }) => isQuiet)));
  }

  /** Only the counters and the mark last. After a calm, only the register of node lists is there beside them. */
  async #checkRemnants(): Promise<void> {
    const { plan, nodes, violations } = this.world;
    for (const [index, remnants] of (await Promise.all(nodes.map((node) => node.remnants()))).entries()) {
      for (const { key, ttlMs, members } of remnants) {
        if (key === NAMES.mark || (key === NAMES.whole.counters && members <= plan.counterCap)) continue;
        if (ttlMs >= 0 && (key === NAMES.register || plan.climate !== 'calm')) continue;
        const what = `${JSON.stringify(key)} with TTL ${ttlMs} and ${members} members`;
        violations.push(`left behind: ${what} on ${nodes[index]?.name}`);
      }
    }
  }
}
