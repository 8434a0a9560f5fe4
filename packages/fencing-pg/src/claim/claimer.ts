import { setTimeout as sleep } from 'node:timers/promises';
import { type Contest, contestCall, evictedPids } from '../calls.ts';
import type { Database } from '../connection/database.ts';
import { Session } from '../connection/session.ts';
import { timedOut } from '../connection/sqlstate.ts';
import { FenceBusyError } from '../errors.ts';
import { noteEviction } from '../own-evictions.ts';
import type { FencingToken } from '../token.ts';
import { Batcher } from './batcher.ts';
import { type ClaimOptions, PendingClaim } from './pending-claim.ts';
import { PoolBudget } from './pool-budget.ts';

const POLL_MS = 10;
/** How long ended backends get to let go, before those that slipped in behind them are ended too. */
const EXIT_MS = 50;

/**
 * Claims go out in batches that wait for nothing. One that finds a guard in its way carries on
 * alone: it waits out the grace period, and then ends the older holder's backends.
 */
export class Claimer {
  readonly #database: Database;
  readonly #graceMs: number;
  readonly #batcher: Batcher;
  readonly #pending = new Set<PendingClaim>();
  readonly #forget = (claim: PendingClaim) => this.#pending.delete(claim);

  constructor(database: Database, graceMs: number) {
    this.#database = database;
    this.#graceMs = graceMs;
    this.#batcher = new Batcher(database, (claim, clockOffsetMs) => {
      claim.busy ??= new FenceBusyError({ pids: [], denied: false });
      this.#contest(claim, clockOffsetMs).catch((error) => claim.fail(error));
    });
  }

  claim(token: FencingToken, options: ClaimOptions): Promise<void> {
    const claim = new PendingClaim(token, options, this.#graceMs, this.#forget);
    this.#pending.add(claim);
    this.#batcher.add(claim);
    return claim.promise;
  }

  cancelAll(reason: Error): void {
    for (const claim of this.#pending) claim.cancel(reason);
  }

  async #contest(claim: PendingClaim, clockOffsetMs: number): Promise<void> {
    const { pool } = this.#database;
    const budget = PoolBudget.of(pool);
    const graceIsOver = () => performance.now() >= claim.evictAt;
    const waitThenEvict = async (session: Session) => {
      while (claim.live && !graceIsOver()) await this.#wait(session, claim, clockOffsetMs);
      if (claim.live) await this.#evict(session, claim, clockOffsetMs);
    };
    if (budget.take()) {
      // Waiting in Postgres holds new writers back.
      await Session.use(pool, waitThenEvict, 'claim').finally(() => budget.giveBack());
    } else if (graceIsOver()) {
      await budget.inTurn(async () => {
        if (claim.live) await Session.use(pool, waitThenEvict, 'claim');
      });
    }
    // Queueing for a connection to wait on would let other keys delay this one, so it polls.
    if (claim.live) await sleep(POLL_MS, undefined, { ref: false });
    this.#batcher.add(claim);
  }

  /** Waits in Postgres, at most until the grace is over. */
  #wait(session: Session, claim: PendingClaim, clockOffsetMs: number): Promise<void> {
    const now = performance.now();
    // Only a wait that ends in time tells who is in the way, so with no grace to end it, half must do.
    const isFirstEndlessWait = claim.evictAt === Infinity && !claim.busy?.pids.length;
    const waitMs = isFirstEndlessWait ? (claim.giveUpAt - now) / 2 : claim.evictAt - now;
    const deadline = new Date(claim.giveUpAt + clockOffsetMs);
    return this.#attempt(session, claim, { deadline, waitMs, evicting: false });
  }

  /** Ends the backends in the way, and waits briefly for them to let go. */
  #evict(session: Session, claim: PendingClaim, clockOffsetMs: number): Promise<void> {
    noteEviction(claim.token);
    return claim.evict((notAfter) => {
      const deadline = new Date(notAfter + clockOffsetMs);
      return this.#attempt(session, claim, { deadline, waitMs: EXIT_MS, evicting: true });
    });
  }

  async #attempt(session: Session, claim: PendingClaim, contest: Contest): Promise<void> {
    // pg's own timeout would drop the connection, and fail the claim before it could evict.
    const waitMs = Math.min(contest.waitMs, claim.giveUpAt - performance.now(), session.queryTimeoutMs / 2);
    const { text, values } = contestCall(this.#database.schema, claim.token, { ...contest, waitMs });
    try {
      claim.reportEvicted(evictedPids(await session.call(text, values)));
      claim.succeed();
    } catch (error) {
      claim.reportEvicted(evictedPids(error));
      if (error instanceof FenceBusyError && !error.denied)
        claim.busy = error.pids.length > 0 ? error : claim.busy;
      else if (!timedOut(error)) throw error;
    }
  }
}
