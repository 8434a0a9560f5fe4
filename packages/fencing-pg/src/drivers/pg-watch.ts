// When a backend ends, the error that leaves a transaction is rarely the one that says why: most
// libraries go on to send ROLLBACK, and report that it failed. So a guarded pg client is watched until
// its transaction ends, and what became of the transaction is set as the `cause` of each later error.
import type pg from 'pg';
import { noteGuardClient } from '../connection/awaited-guard.ts';
import { discard, onServerError, onStatus } from '../connection/pg-internals/client.ts';
import { failQuery, interceptQueries, textOf } from '../connection/pg-internals/intercept.ts';
import { isStatementError, sqlstate, TERMINATED } from '../connection/sqlstate.ts';
import { type FenceError, OutcomeUnknownError, RolledBackError } from '../errors.ts';
import { evictionReason } from '../own-evictions.ts';
import type { FencingToken } from '../token.ts';
import { Ending } from './ending.ts';

/** Errs towards true, which only turns a certain rollback into an unknown outcome. */
export const MAY_COMMIT = /(^|;|\*\/)\s*(commit|end|prepare\s+transaction)\b/im;

export interface WatchOptions {
  /** Called after the library's own listeners have heard that the connection is gone, if we can say more. */
  afterEnd?(): void;
  /** For a library that may never release a client whose connection is gone. */
  discardsDeadClient?: boolean;
  /** For a library that itself refuses a statement once its transaction is ending. */
  trustsEnding?: boolean;
  /** For a library that rebuilds pg's errors without their `cause`, and passes other errors on. */
  plainErrors?: boolean;
}

const watches = new WeakMap<pg.ClientBase, Watch>();

export function watchTransaction(client: pg.ClientBase, token: FencingToken, options: WatchOptions = {}) {
  noteGuardClient(token, client);
  const watch = watches.getOrInsertComputed(client, () => new Watch(client, options));
  watch.tokens.push(token);
}

class Watch {
  readonly tokens: FencingToken[] = [];
  readonly #options: WatchOptions;
  readonly #ending: Ending;
  #commitWasSent = false;
  #hasEnded = false;
  /** Stays unset if the connection broke before COMMIT: that is an outage, as the driver's error says. */
  #outcome: FenceError | undefined;

  constructor(client: pg.ClientBase, options: WatchOptions) {
    this.#options = options;
    this.#ending = new Ending(client);
    const stopIntercepting = interceptQueries(client, (args, send) => this.#send(args, send));
    const onError = (error: Error) => {
      this.#end(error);
      if (this.#outcome) options.afterEnd?.();
      if (options.discardsDeadClient) discard(client);
    };
    client.on('error', onError);
    // The first error says why the backend ended, but pg may report a pooler's later one ahead of it.
    const stopHearingErrors = onServerError(client, (error) => {
      if (!isStatementError(error)) this.#end(error);
    });
    const stopHearingStatus = onStatus(client, (status) => {
      if (status !== 'I') return;
      // The transaction is over, and the client may be lent to anyone.
      watches.delete(client);
      client.off('error', onError);
      stopHearingErrors();
      stopHearingStatus();
      stopIntercepting();
    });
  }

  #send(args: unknown[], send: (args: unknown[]) => unknown): unknown {
    const text = textOf(args);
    // A connection that has ended runs nothing more, and its own error says why.
    const refusal = this.#hasEnded || this.#options.trustsEnding ? undefined : this.#ending.objectionTo(text);
    if (refusal) return failQuery(args, refusal);

    this.#commitWasSent ||= MAY_COMMIT.test(text);
    const callback = args.at(-1);
    if (typeof callback === 'function') {
      const watched = (error?: Error, result?: unknown) =>
        callback(error && this.#onFailure(text, error), result);
      return send(args.with(-1, watched));
    }
    const result = send(args);
    // A cursor or a stream is returned as it is.
    if (typeof Object(result).catch !== 'function') return result;
    return (result as Promise<unknown>).catch((error) => {
      throw this.#onFailure(text, error);
    });
  }

  /** Gives the error to report. */
  #onFailure(text: string, error: Error): Error {
    this.#ending.onFailure(text, error);
    // pg's `query_timeout` stops waiting for a COMMIT, which Postgres may well carry out.
    if (MAY_COMMIT.test(text) && !isStatementError(error)) this.#end(error);
    if (!this.#outcome) return error;
    return Object.assign(this.#options.plainErrors ? new Error(error.message) : error, {
      cause: this.#outcome,
    });
  }

  #end(error: Error): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    // New errors as causes: `error` itself may be about to get the outcome as its cause.
    if (this.#commitWasSent) this.#outcome = new OutcomeUnknownError(new Error(error.message));
    else if (sqlstate(error) === TERMINATED) {
      this.#outcome = new RolledBackError(new Error(evictionReason(...this.tokens)));
    }
  }
}
