import type { LockLostError, LossReason } from '../errors.ts';
import type { Token } from './token.ts';

/** What a token is a handle on: a lease, or a nested section's turn with its enclosing one's lease. */
export interface Hold {
  readonly token: Token;
  readonly signal: AbortSignal;
  readonly remainingMs: number;
  /** Why it has ended, if it has. */
  readonly endReason: LossReason | undefined;
  /** Whether `withFenced` is running work under it, which is waited for before it is taken away. */
  hasWork: boolean;
  extend(ttlMs?: number): Promise<void>;
  release(): Promise<boolean>;
  /** Aborts `signal` alone. The work may go on, so the hold does too. */
  interrupt(reason: unknown): void;
  lossError(): LockLostError;
}
