import type { LockKind } from '../values/owner.ts';
import acquire from './lua/operations/acquire.lua.generated.ts';
import adopt from './lua/operations/adopt.lua.generated.ts';
import extend from './lua/operations/extend.lua.generated.ts';
import heartbeat from './lua/operations/heartbeat.lua.generated.ts';
import inspect from './lua/operations/inspect.lua.generated.ts';
import join from './lua/operations/join.lua.generated.ts';
import leave from './lua/operations/leave.lua.generated.ts';
import ping from './lua/operations/ping.lua.generated.ts';
import raise from './lua/operations/raise.lua.generated.ts';
import release from './lua/operations/release.lua.generated.ts';
import restore from './lua/operations/restore.lua.generated.ts';
import retire from './lua/operations/retire.lua.generated.ts';
import share from './lua/operations/share.lua.generated.ts';
import shorten from './lua/operations/shorten.lua.generated.ts';

/** In the order of sending: what keeps a lease or the line alive, then attempts, then all that can wait. */
export const PRIORITIES = ['keeping', 'taking', 'waiting'] as const;

type Priority = (typeof PRIORITIES)[number];

/** Something that one node can be asked to do. Its Lua file says what that is. */
export interface Operation<Args = never> {
  readonly name: string;
  readonly lua: string;
  /** The arguments that neighbouring commands must have in common to run as one group. */
  readonly common: readonly string[];
  /** The arguments that each command of a group has for itself. */
  readonly own: readonly string[];
  /** Its time in Redis for each key, where that of `acquire` is 1. */
  readonly cost: number;
  readonly priority: Priority;
  /** It only removes or shortens, so it is never too late, and is kept for a node that is away. */
  readonly isCleanUp: boolean;
  /** Its caller is letting go of a lease, and `close` waits for the result. */
  readonly endsLease: boolean;
  /** A node that refuses it has stored nothing, and so needs no clean-up. */
  readonly refusalLeavesNothing: boolean;
  /** It is repeated, and a node that has fallen behind needs only the latest. */
  readonly isRepeated: boolean;
  /** Its round waits for every node, not just for a majority. */
  readonly awaitsAll: boolean;
  /** Never set. It ties the arguments' type to the operation. */
  readonly args?: (args: Args) => void;
}

type Declaration<Args> = Partial<Omit<Operation<Args>, 'common' | 'own'>> & {
  readonly common?: readonly (keyof Args & string)[];
  readonly own?: readonly (keyof Args & string)[];
};

function operation<Args = object>(name: string, lua: string, declared: Declaration<Args>): Operation<Args> {
  return {
    name,
    lua,
    common: [],
    own: [],
    cost: 1,
    priority: 'waiting',
    isCleanUp: false,
    endsLease: false,
    refusalLeavesNothing: false,
    isRepeated: false,
    awaitsAll: false,
    ...declared,
  };
}

interface Taking {
  readonly ttlMs: number;
  readonly proposal: number;
  /** The caller gives way to the places in line that sort before this. */
  readonly ticket: string;
}

/** A share without a limit has a weight of 0. */
interface Weighted {
  readonly limit: number;
  readonly weight: number;
}

interface Issued {
  readonly value: number;
  readonly permits: readonly number[];
}

interface Joining extends Weighted {
  readonly lifeMs: number;
  readonly kind: LockKind | 'watch';
  readonly callers: number;
  readonly label: string;
  /** On keys that are free, tickets from before this time may go first, while `blocker` holds another key. */
  readonly yieldsBeforeUs: number;
  /** Empty for any holder. */
  readonly blocker: string;
}

interface Beating {
  readonly lifeMs: number;
  /** The page of the line in which to list the locker's places. */
  readonly page: number;
  /** The names of listed places that nobody is waiting in, as a JSON array. */
  readonly strays: string;
}

export const OPERATIONS = {
  acquire: operation<Taking>('acquire', acquire, {
    common: ['ttlMs', 'proposal', 'ticket'],
    priority: 'taking',
    refusalLeavesNothing: true,
  }),
  share: operation<Taking & Weighted & { readonly firstPermit: number }>('share', share, {
    common: ['ttlMs', 'proposal', 'limit', 'weight'],
    own: ['ticket', 'firstPermit'],
    cost: 3,
    priority: 'taking',
    refusalLeavesNothing: true,
  }),
  raise: operation<Issued>('raise', raise, { own: ['value', 'permits'], cost: 2, priority: 'keeping' }),
  extend: operation<Issued & { readonly ttlMs: number; readonly mayReclaim: boolean }>('extend', extend, {
    own: ['value', 'permits', 'ttlMs', 'mayReclaim'],
    priority: 'keeping',
    isRepeated: true,
  }),
  restore: operation<Issued & { readonly ttlMs: number }>('restore', restore, {
    own: ['value', 'permits', 'ttlMs'],
    cost: 2,
    priority: 'keeping',
  }),
  adopt: operation<Issued & { readonly from: string; readonly ttlMs: number }>('adopt', adopt, {
    own: ['value', 'permits', 'from', 'ttlMs'],
    cost: 2,
    priority: 'keeping',
  }),
  release: operation('release', release, { priority: 'keeping', isCleanUp: true, endsLease: true }),
  shorten: operation<{ readonly ttlMs: number }>('shorten', shorten, {
    own: ['ttlMs'],
    priority: 'keeping',
    isCleanUp: true,
    endsLease: true,
  }),
  join: operation<Joining>('join', join, {
    common: ['lifeMs'],
    own: ['kind', 'limit', 'weight', 'callers', 'label', 'yieldsBeforeUs', 'blocker'],
    cost: 3,
    isRepeated: true,
  }),
  leave: operation('leave', leave, { cost: 2, isCleanUp: true }),
  heartbeat: operation<Beating>('heartbeat', heartbeat, {
    common: ['lifeMs', 'page', 'strays'],
    cost: 8,
    priority: 'keeping',
    isRepeated: true,
  }),
  retire: operation('retire', retire, { priority: 'keeping', isCleanUp: true }),
  inspect: operation('inspect', inspect, { cost: 3, awaitsAll: true }),
  ping: operation('ping', ping, { priority: 'taking' }),
};
