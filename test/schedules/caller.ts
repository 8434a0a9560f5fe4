import type { Token } from '../../packages/lock/src/hold/token.ts';
import type { AcquireOptions } from '../../packages/lock/src/values/options.ts';
import { clashesAfterFounding, describe, type Tenure } from './history.ts';
import { PREFIX } from './names.ts';
import { threatenLease } from './node-faults.ts';
import { type Client, meetsMisleadingCounter, type World } from './world.ts';

/** The least time that an attempt's later steps get, and the ticks of the timer that ends them. */
const SLACK_MS = 300;
export const CANCELLED = new Error('cancelled');

const endOf = ({ signal }: Token) => signal.reason.reason ?? signal.reason;

/** A leader that is told to stop keeps its lease until it has. */
const isInterrupted = (token: Token) => [CANCELLED, 'closed'].includes(endOf(token));

/** A lease in a caller's hands. */
export interface Held {
  readonly token: Token;
  readonly tenure: Tenure;
  /** Once it has been offered to others, its loss is no fault. */
  isHandedOver: boolean;
}

/** Makes the calls of one client, checks how each ends, and records what it was promised. */
export class Caller {
  readonly world: World;
  readonly client: Client;

  constructor(world: World, client: Client) {
    this.world = world;
    this.client = client;
  }

  async acquire(
    keys: readonly string[],
    options: AcquireOptions & { waitMs: number },
    cancelAfterMs?: number,
  ) {
    const signal = cancelAfterMs === undefined ? undefined : this.abortAfter(cancelAfterMs);
    const calledAt = this.world.simulation.now;
    const token = await this.call(
      `acquire ${keys} ${JSON.stringify(options)}`,
      cancelAfterMs ?? options.waitMs,
      () => this.client.locker.acquireFenced(keys, { ...options, signal }),
    );
    return token && this.receive(token, options, calledAt);
  }

  /** Records a newly issued token. */
  receive(token: Token, options: AcquireOptions, calledAt: number): Held {
    const { simulation, plan, issues, violations } = this.world;
    simulation.log(() => `has ${describe(token)}`);
    issues.push({ token, calledAt, returnedAt: simulation.now });

    const { limit = 0, weight = Math.min(limit, 1), minHoldMs = 0 } = options;
    const permits = new Set(token.permits?.filter((permit) => permit < limit));
    if (permits.size !== weight || (token.permits ?? []).length !== weight) {
      violations.push(`wrong permits: ${describe(token)} for ${weight} of ${limit}`);
    }
    const held = this.beginTenure(token, calledAt);
    // The lease was asked for no earlier than this, as it has lost 1% and a few milliseconds to drift.
    const askedAt = held.tenure.until - plan.ttlMs * 0.99;
    if (minHoldMs > 0 && token.remainingMs > 0) held.tenure.minimumUntil = askedAt + minHoldMs;
    return held;
  }

  beginTenure(token: Token, calledAt: number): Held {
    const { simulation, plan, tenures, violations } = this.world;
    const { now } = simulation;
    const tenure = { token, calledAt, from: now, until: now + token.remainingMs, minimumUntil: 0 };
    const held = { token, tenure, isHandedOver: false };
    tenures.push(tenure);
    if (token.signal.aborted && !isInterrupted(token)) violations.push(`dead on arrival: ${describe(token)}`);
    threatenLease(this.world, this.client.actor);
    token.signal.addEventListener('abort', () => {
      const reason = endOf(token);
      simulation.log(() => `is told of the end of ${describe(token)}: ${reason}`);
      this.endTenure(held);
      if (reason !== 'gone') return;
      tenure.minimumUntil = 0;
      const hasSlept = this.client.actor.suspendedMs > 0;
      const mustLast = ['calm', 'restarts'].includes(plan.climate) || (plan.climate === 'rough' && !hasSlept);
      if (!mustLast || held.isHandedOver || meetsMisleadingCounter(this.world, tenure)) return;
      if (clashesAfterFounding(tenure, tenures, this.world.foundings)) return;
      violations.push(`lost without cause: ${describe(token)}`);
    });
    return held;
  }

  endTenure({ tenure }: Held): void {
    tenure.until = Math.min(tenure.until, this.world.simulation.now);
  }

  /** Works under the lease for a while, and now and then extends it. */
  async hold(held: Held): Promise<void> {
    const { simulation, plan } = this.world;
    const { random } = simulation;
    for (let steps = plan.holdMs > 0 ? random.integer(0, 3) : 0; steps > 0; steps--) {
      await this.sleep((random.fraction() * plan.holdMs) / 2);
      // Two at once, as when a caller's own extension meets a renewal.
      if (random.chance(0.1)) await Promise.all([this.extend(held), this.extend(held, 10)]);
      else if (random.chance(0.4)) await this.extend(held);
      const { remainingMs } = held.token;
      if (remainingMs === 0) continue;
      held.tenure.until = simulation.now + remainingMs;
      if (plan.climate === 'rough') this.#checkBacking(held.token, remainingMs);
    }
  }

  /** A second holder needs luck to show that a lease promises too much. The nodes can tell at once. */
  async #checkBacking(token: Token, remainingMs: number): Promise<void> {
    const { nodes, violations } = this.world;
    const copies = await Promise.all(nodes.map((node) => node.remnants([PREFIX + token.keys[0]])));
    if (copies.flat().filter(({ ttlMs }) => ttlMs >= remainingMs).length > nodes.length / 2) return;
    violations.push(`promised more than the nodes keep: ${remainingMs} ms for ${describe(token)}`);
  }

  async extend({ token }: Held, ttlMs?: number): Promise<boolean> {
    const { plan, violations } = this.world;
    const wasOver = token.signal.aborted && !isInterrupted(token);
    const isExtended = await this.call('extend', plan.ttlMs, () => token.extend(ttlMs).then(() => true));
    if (isExtended && wasOver) violations.push(`lease came back after its end: ${describe(token)}`);
    if (!isExtended && plan.climate === 'calm' && !this.client.isClosed) {
      violations.push(`renewal failed in a calm: ${describe(token)}`);
    }
    return isExtended === true;
  }

  async release(held: Held): Promise<void> {
    this.endTenure(held);
    const outcome = await this.call('release', this.world.plan.ttlMs, () => held.token.release());
    if (outcome === undefined) this.world.violations.push(`release rejected: ${describe(held.token)}`);
  }

  /** Checks that a call settles within `ms` and a timeout, and fails only in ways that it may. */
  async call<T>(name: string, ms: number, call: () => Promise<T>): Promise<T | undefined> {
    const { simulation, plan, violations } = this.world;
    const awakeMs = () => simulation.now - this.client.actor.pausedMs;
    const deadline = awakeMs() + ms + plan.timeoutMs + SLACK_MS;
    simulation.log(() => `calls ${name}`);
    const outcome = await call().catch((error) => {
      simulation.log(() => `fails to ${name}: ${error.message}`);
      if (!this.#mayFail(name, error)) violations.push(`unexpected error: ${name}: ${error}`);
      return undefined;
    });
    if (awakeMs() > deadline) violations.push(`settled late: ${name}, by ${awakeMs() - deadline} ms`);
    return outcome;
  }

  abortAfter(ms: number): AbortSignal {
    const controller = new AbortController();
    this.sleep(ms).then(() => controller.abort(CANCELLED));
    return controller.signal;
  }

  sleep(ms: number): Promise<void> {
    return this.client.actor.sleep(ms);
  }

  #mayFail(name: string, error: Error & { code: string }): boolean {
    const codes = ['LOCK_BUSY'];
    if (this.world.plan.climate !== 'calm') codes.push('NO_QUORUM', 'LOCK_LOST');
    if (this.client.isClosed) codes.push('LOCKER_CLOSED', 'LOCK_LOST');
    if (name === 'race to adopt') codes.push('LOCK_LOST');
    return error === CANCELLED || codes.includes(error.code);
  }
}
