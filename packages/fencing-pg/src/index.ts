export type { ClaimOptions } from './claim/pending-claim.ts';
export type { FenceMessages, FenceTraces } from './diagnostics.ts';
export {
  FenceBusyError,
  FenceClosedError,
  FenceError,
  FenceUnavailableError,
  InvalidArgumentError,
  NotInstalledError,
  NotInTransactionError,
  OutcomeUnknownError,
  RolledBackError,
  SchemaTooNewError,
  StaleTokenError,
  TooManyGuardsError,
  UnclaimedTokenError,
  UnguardedWriteError,
  UnsupportedDatabaseError,
} from './errors.ts';
export { createFence, type Fence, type FenceOptions } from './fence.ts';
export { type InstallOptions, installSql, SCHEMA_VERSION } from './setup/install-sql.ts';
export type { ProtectedTable, ProtectOptions } from './setup/protect.ts';
export type { PruneOptions } from './setup/prune.ts';
export type { FencingToken, TokenInput } from './token.ts';
export type { OpenTransaction } from './write/guard.ts';
export type { FencedTransaction } from './write/section.ts';
export type { TransactionOptions } from './write/transaction.ts';
export type { FencedResult } from './write/update.ts';
