export { createLocker } from './create-locker.ts';
export type { AcquiringContext, DiagnosticMessages } from './diagnostics.ts';
export {
  type BusyHolder,
  InvalidArgumentError,
  LockBusyError,
  LockError,
  LockerClosedError,
  LockLostError,
  type LossReason,
  type NodeFailure,
  NoQuorumError,
  OverloadedError,
  TokensExhaustedError,
} from './errors.ts';
export type { Token } from './hold/token.ts';
export type { Keys, LeadOptions, Locker, LockerOptions } from './locker.ts';
export type { Fence } from './protocol/fence.ts';
export type { Holder, KeyStatus, NodeStatus, WaitingCallers } from './protocol/key-status.ts';
export type { RedisNode } from './store/redis/clients/open-drivers.ts';
export type { AcquireOptions, LeaseOptions } from './values/options.ts';
export type { Mode, TokenJson } from './values/token.ts';
