// What an application does with a locker, one turn at a time.
import type { AcquireOptions } from '../../packages/lock/src/values/options.ts';
import { Caller, type Held } from './caller.ts';
import { describe } from './history.ts';
import { PREFIX } from './names.ts';
import type { Use } from './plan.ts';
import { count, strikes, type World } from './world.ts';

/** `forceRelease` may wait this long for a fence. */
const FORCE_MS = 10_000;

export async function takeTurn(caller: Caller): Promise<void> {
  const { simulation, plan } = caller.world;
  const { random } = simulation;
  await caller.sleep(random.fraction() * 5);
  const use = random.pick(...plan.uses);
  if (use === 'lead') await lead(caller, random.pick(...plan.keys));
  else if (use === 'nest') await nest(caller, random.sample(plan.keys, random.pick(2, 3)).sort());
  else await useKeys(caller, random.sample(plan.keys, use === 'lock' ? random.pick(1, 1, 2, 3) : 1), use);
}

function optionsFor({ simulation: { random }, plan }: World, use: Use): AcquireOptions & { waitMs: number } {
  const limit = random.pick(...plan.limits);
  return {
    waitMs: random.pick(...plan.waitsMs),
    autoExtend: random.chance(0.3),
    minHoldMs: random.chance(0.15) ? plan.minHoldMs : 0,
    ...(use === 'share' && { mode: 'shared' }),
    ...(use === 'permit' && { limit, weight: random.pick(1, random.integer(1, limit)) }),
  };
}

async function useKeys(caller: Caller, keys: readonly string[], use: Use): Promise<void> {
  const { world } = caller;
  const { simulation, plan } = world;
  const { random } = simulation;
  const options = optionsFor(world, use);
  const held = await caller.acquire(keys, options, random.chance(0.1) ? random.integer(0, 10) : undefined);
  if (!held) return;
  count(world, use);
  if (options.minHoldMs) count(world, 'minHold');

  await caller.hold(held);
  if (strikes(world, 'force')) {
    await (options.autoExtend || random.chance(0.3)
      ? forceRelease(caller, held)
      : evictAndExtend(caller, held));
  } else if (plan.holdMs > 0 && random.chance(0.15)) await handOver(caller, held);
  // Some leases are left to expire.
  if (plan.climate === 'calm' || options.autoExtend || random.chance(0.9)) await caller.release(held);
}

/** Takes the keys one by one, always in the same order. That must never deadlock, whoever else is waiting. */
async function nest(caller: Caller, [key, ...innerKeys]: readonly string[]): Promise<void> {
  if (key === undefined) return;
  const { world } = caller;
  const held = await caller.acquire(
    [key],
    optionsFor(world, world.simulation.random.pick(...world.plan.uses)),
  );
  if (!held) return;
  count(world, 'nest');
  await caller.hold(held);
  await nest(caller, innerKeys);
  await caller.release(held);
}

async function lead(caller: Caller, key: string): Promise<void> {
  const { world, client } = caller;
  const { simulation, plan, violations } = world;
  const campaignMs = plan.climate === 'calm' ? Infinity : plan.ttlMs * 2;
  const signal = campaignMs === Infinity ? undefined : caller.abortAfter(campaignMs);
  let calledAt = simulation.now;
  const result = await caller.call(`lead ${key}`, campaignMs + plan.holdMs * 1.5 + plan.ttlMs * 4, () =>
    client.locker.lead(key, { signal }, async (token) => {
      count(world, 'lead');
      const held = caller.beginTenure(token, calledAt);
      world.issues.push({ token, calledAt, returnedAt: simulation.now });
      await caller.hold(held);
      caller.endTenure(held);
      calledAt = simulation.now;
      return 'served';
    }),
  );
  if (!result && !signal && !client.isClosed)
    violations.push(`leader gave up: ${client.actor.name} for ${key}`);
}

/** Runs `work` in any of the clients, and then comes back to this one. */
async function elsewhere(caller: Caller, work: (other: Caller) => Promise<unknown>): Promise<void> {
  const { world } = caller;
  const other = new Caller(world, world.simulation.random.pick(...world.clients));
  await other.sleep(world.simulation.random.fraction());
  await work(other);
  await caller.sleep(1);
}

/** Gives the token's JSON to one adopter, or to two that race for it. */
async function handOver(giver: Caller, held: Held): Promise<void> {
  const { world } = giver;
  const json = JSON.stringify(held.token);
  const adopters = world.simulation.random.pick(1, 2);
  giver.endTenure(held);
  held.tenure.minimumUntil = 0;
  held.isHandedOver = true;

  const adopt = async (heir: Caller) => {
    // A giver that is closing may have released the lease by then, so that is a race too.
    const name = adopters > 1 || world.faults.close > 0 ? 'race to adopt' : 'adopt';
    const token = await heir.call(name, 0, () =>
      heir.client.locker.adopt(json).catch((error) => {
        // A giver that renews in mid-adoption finds its lease gone, and releases what is not yet adopted.
        if (error.code === 'LOCK_LOST' && held.token.signal.reason?.reason === 'gone') return undefined;
        throw error;
      }),
    );
    if (!token) return;
    count(world, 'adopt');
    const adopted = heir.beginTenure(token, held.tenure.calledAt);
    await heir.hold(adopted);
    await heir.release(adopted);
  };
  await Promise.all(Array.from({ length: adopters }, () => elsewhere(giver, adopt)));
}

function forceRelease(caller: Caller, { token: { keys, owner } }: Held): Promise<void> {
  const { simulation, plan } = caller.world;
  const { random } = simulation;
  return elsewhere(caller, (other) =>
    other.call('forceRelease', FORCE_MS + plan.timeoutMs, () =>
      other.client.locker.forceRelease(random.pick(...keys), random.pick({}, { owner })),
    ),
  );
}

/** With nothing in flight that could take it again, a key that a majority has lost is lost for good. */
async function evictAndExtend(caller: Caller, held: Held): Promise<void> {
  const { simulation, nodes, violations } = caller.world;
  const { connections } = caller.client;
  const { token } = held;
  // Twice, because a reply lets the client send what it had held back.
  for (let quiet = 0; quiet < 2; quiet = connections.every(({ isQuiet }) => isQuiet) ? quiet + 1 : 0) {
    if (token.signal.aborted) return;
    await caller.sleep(quiet ? 1 / 16 : 2);
  }
  const evictedAt = simulation.now;
  const evicted = simulation.random.sample(
    nodes,
    simulation.random.integer((nodes.length >> 1) + 1, nodes.length),
  );
  for (const node of evicted) node.evict(PREFIX + token.keys[0]);
  // The first renewal is often left in doubt, which must not count for more than a refusal.
  for (const connection of connections) connection.dropsNext = simulation.random.chance(0.6);
  for (let tries = 0; tries < 3 && !token.signal.aborted; tries++) {
    if ((await caller.extend(held)) && !evicted.some((node) => node.tookReclaimsSince(evictedAt))) {
      violations.push(`lease came back after eviction: ${describe(token)}`);
    }
    await caller.sleep(2);
  }
}
