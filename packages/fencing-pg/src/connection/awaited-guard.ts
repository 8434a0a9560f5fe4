import type pg from 'pg';
import { FenceUnavailableError } from '../errors.ts';
import type { FencingToken } from '../token.ts';
import { processIdOf, sever } from './pg-internals/client.ts';
import type { Backend, Probe } from './probe.ts';
import type { Watched } from './watchdog.ts';

/** The transaction's BEGIN may have been on its way when the guard was called. */
const AGE_SLACK_MS = 1000;

/** Each call of `guard` has a token object of its own. */
const clients = new WeakMap<FencingToken, pg.ClientBase>();

/** Tells which pg client a guard is sent on. Other drivers show no connection. */
export function noteGuardClient(token: FencingToken, client: pg.ClientBase): void {
  clients.set(token, client);
}

const watchedElsewhere = new WeakSet<FencingToken>();

/**
 * Tells that a guard is for a fencedTransaction, whose connection is watched already. There it may wait unsent
 * for its turn, and the idle backend would be taken for a dead connection.
 */
export function noteGuardInOwnTransaction(token: FencingToken): void {
  watchedElsewhere.add(token);
}

/** A guard that has been sent on a connection of the application's. */
export class AwaitedGuard implements Watched {
  readonly uploadMs = 0;
  hasHeard = false;
  readonly #calledAt = performance.now();
  readonly #token: FencingToken;
  readonly #reject: (error: Error) => void;

  constructor(token: FencingToken, reject: (error: Error) => void) {
    this.#token = token;
    this.#reject = reject;
  }

  get isAwaited(): boolean {
    return !watchedElsewhere.has(this.#token);
  }

  get backend(): Backend {
    const client = clients.get(this.#token);
    return { pid: client && processIdOf(client), sentAt: this.#calledAt };
  }

  isWorking(probe: Probe): Promise<boolean> {
    return probe.mayBeGuarding(this.backend, performance.now() - this.#calledAt - AGE_SLACK_MS);
  }

  /** Closing the client makes the application's ROLLBACK fail, where it would otherwise hang too. */
  abandon(reason: Error): void {
    this.#reject(new FenceUnavailableError(reason));
    const client = clients.get(this.#token);
    if (client) sever(client);
  }
}
