// What each operation does to a key. The lock's Lua files say the same for Redis, and explain each.
import {
  type Answer,
  GRANTED,
  type LockKind,
  type OPERATIONS,
  type Operation,
  REFUSED,
} from '#lock/internal';
import { arrivalOf, type Hold, type KeyState } from './key-state.ts';

/** A command as the node sees it. */
export interface Call {
  /** The holder or the ticket. */
  readonly id: string;
  /** The first key, which for a shared lock is the only one. */
  readonly key: KeyState;
  readonly keys: readonly KeyState[];
  readonly nowMs: number;
}

type Operations = typeof OPERATIONS;
type ArgsOf<One> = One extends Operation<infer Args> ? Args : never;
type Handlers = { [Name in keyof Operations]: (call: Call, args: ArgsOf<Operations[Name]>) => Answer };

const EXHAUSTED: Answer = {
  type: 'failed',
  error: new Error('the counter is at its maximum'),
  fatal: 'exhausted',
};

/** Takes the keys under the next token. */
function take(call: Call, proposal: number, ttlMs: number, permits: readonly number[]): Answer {
  const token = Math.max(proposal, ...call.keys.map(({ counter }) => counter + 1));
  if (token > Number.MAX_SAFE_INTEGER) return EXHAUSTED;
  for (const key of call.keys) key.add(call.id, { token, permits, endsAtMs: call.nowMs + ttlMs });
  return { type: 'granted', counter: token, permits };
}

/** Changes the holder's hold on each key, if it has them all, and with these permits if any are given. */
function change(
  keys: readonly KeyState[],
  holder: string,
  permits: readonly number[] | undefined,
  apply: (hold: Hold, key: KeyState) => void,
): Answer {
  const holds = keys.map((key) => key.holds.get(holder));
  if (!holds.every((hold) => hold && String(hold.permits) === String(permits ?? hold.permits)))
    return REFUSED;
  for (const [index, key] of keys.entries()) apply(holds[index] as Hold, key);
  return GRANTED;
}

/** With one node, its own vote is the majority: no token needs raising, and no lease is missing from it. */
function forSeveralNodes(): never {
  throw new Error('A locker with one node has no use for this operation');
}

export const HANDLERS: Handlers = {
  acquire(call, { ttlMs, proposal, ticket }) {
    const obstacles = call.keys.map((key) =>
      key.obstacleTo({ ticket, kind: 'exclusive', limit: 0, weight: 0 }),
    );
    return obstacles.find(Boolean) ?? take(call, proposal, ttlMs, []);
  },

  share(call, { ttlMs, proposal, ticket, limit, weight, firstPermit }) {
    const obstacle = call.key.obstacleTo({ ticket, kind: weight > 0 ? 'permit' : 'shared', limit, weight });
    if (obstacle) return obstacle;
    const free = call.key.freePermits(limit);
    const inTurn = [...free.filter((one) => one >= firstPermit), ...free.filter((one) => one < firstPermit)];
    return take(call, proposal, ttlMs, inTurn.slice(0, weight));
  },

  raise: forSeveralNodes,
  restore: forSeveralNodes,

  extend: ({ id, keys, nowMs }, { permits, ttlMs }) =>
    change(keys, id, permits, (hold) => {
      hold.endsAtMs = Math.max(hold.endsAtMs, nowMs + ttlMs);
    }),

  adopt: ({ id, keys, nowMs }, { permits, from, ttlMs }) =>
    change(keys, from, permits, (hold, key) => {
      key.remove(from);
      key.add(id, { ...hold, endsAtMs: Math.max(hold.endsAtMs, nowMs + ttlMs) });
    }),

  release({ id, keys }) {
    const hadAll = keys.every((key) => key.holds.has(id));
    for (const key of keys) key.remove(id);
    return hadAll ? GRANTED : REFUSED;
  },

  shorten: ({ id, keys, nowMs }, { ttlMs }) =>
    change(keys, id, undefined, (hold, key) => key.shorten(hold, nowMs + ttlMs)),

  join({ id: ticket, keys }, { kind, limit, weight, label, callers, yieldsBeforeUs: offeredUs }) {
    const request = { ticket, kind, limit, weight };
    const refusal = keys.map((key) => key.obstacleTo(request)).find(Boolean);
    for (const key of keys) {
      // Whoever holds one of this waiter's keys may need a free one before it can let go.
      const yieldsBeforeUs = refusal && key.holds.size === 0 ? offeredUs : 0;
      key.isFreed ||= yieldsBeforeUs > (key.places.get(ticket)?.yieldsBeforeUs ?? 0);
      key.places.set(ticket, { ...request, label, callers, yieldsBeforeUs });
    }
    return refusal ?? GRANTED;
  },

  leave({ id, keys }) {
    for (const key of keys) if (key.places.delete(id)) key.isFreed = true;
    return GRANTED;
  },

  // No locker in this process can die and leave its places behind.
  heartbeat: () => GRANTED,
  retire: () => GRANTED,

  inspect({ key, nowMs }) {
    const holds = [...key.holds].map(([holder, { token, permits, endsAtMs }]) => {
      return { holder, token, permits, remainingMs: Math.round(endsAtMs - nowMs) };
    });
    const places = key.waiters.map(({ kind, label, callers, ticket }) => {
      return { kind: kind as LockKind, label, callers, arrivedAtUs: arrivalOf(ticket) };
    });
    return { type: 'granted', snapshot: { holds, places, recoveringMs: 0 } };
  },

  ping: () => GRANTED,
};
