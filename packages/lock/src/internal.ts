// For the command and the test kit. None of this is public, and any release may change it.

export { assembleLocker } from './assemble-locker.ts';
export { majorityOf } from './quorum/tally.ts';
export { checkSettings, SETTINGS } from './settings.ts';
export { type Answer, failed, GRANTED, type KeySnapshot, REFUSED } from './store/answer.ts';
export type { Command } from './store/command.ts';
export type { Listener, NodeReport, NodeStore, StoreEvents } from './store/node-store.ts';
export type { OPERATIONS, Operation } from './store/operations.ts';
export { type NodeAddress, parseNodeUrl } from './store/redis/clients/node-url.ts';
export { openIoredis } from './store/redis/clients/open-ioredis.ts';
export { type Clock, MAX_TIMER_MS, type Timer } from './time/clock.ts';
export { checkKey } from './values/keys.ts';
export { checkNames } from './values/options.ts';
export { kindOf, type LockKind, readHolder } from './values/owner.ts';
