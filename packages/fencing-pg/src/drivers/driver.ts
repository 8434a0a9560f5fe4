import { InvalidArgumentError, NotInTransactionError } from '../errors.ts';
import type { FencingToken } from '../token.ts';

/** A guard that is to run in a user's transaction. */
export interface Guard {
  readonly token: FencingToken;
  /** One statement, with its values quoted in it. */
  readonly sql: string;
  /** Runs the guard in another library's transaction, for a library that is built on one. */
  runIn(transaction: unknown): Promise<void>;
}

/**
 * One library whose transactions can be guarded. A library belongs here only if it never sends a
 * transaction's statement on a new connection once the first has ended: there it would commit unguarded.
 */
export interface Driver<Handle> {
  /** By shape, since the library is not ours to import. Also true of its handles outside a transaction. */
  recognises(value: object): boolean;
  guard(handle: Handle, guard: Guard): Promise<void>;
}

/** SAVEPOINT fails outside a transaction block, where a guard would be gone before the write. */
export const REQUIRE_TRANSACTION = 'savepoint fence_guard; release savepoint fence_guard;';

/** Quoted values, not parameters: only so can three statements share a round trip. */
export function insideTransaction({ sql }: Guard): string {
  return `${REQUIRE_TRANSACTION} ${sql}`;
}

export function hasMethods(value: unknown, ...names: string[]): boolean {
  return names.every((name) => typeof Object(value)[name] === 'function');
}

export function notInTransaction(expected: string): NotInTransactionError {
  return new NotInTransactionError(
    `guard needs an open transaction: pass ${expected}. For a single statement, use fencedUpdate.`,
  );
}

export function untestedDriver(library: string, supported: string): InvalidArgumentError {
  return new InvalidArgumentError(
    `guard cannot be sure that ${library} stops a transaction whose connection has ended. ` +
      `Use ${supported}, or write through fencedTransaction.`,
  );
}
