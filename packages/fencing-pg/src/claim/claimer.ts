import { setTimeout as sleep } from 'node:timers/promises';
import { contestCall } from '../calls.ts';
import type { Database } from '../connection/database.ts';
import { Session } from '../connection/session.ts';
import { timedOut } from '../connection/sqlstate.ts';
import { FenceBusyError } from '../errors.ts';
import { noteEviction } from '../own-evictions.ts';
import type { FencingToken } from '../token.ts';
import { Allowance, answeredBy } from './allowance.ts';
import { Batcher } from './batcher.ts';
import { type ClaimOptions, PendingClaim } from './pending-claim.ts';

const POLL_MS = 10;
/** How long ended backends get to let go, before those that slipped in behind them are ended too. */
const EXIT_MS = 50;
/** Node's timers can fire this much early, and Postgres must have stopped by then. */
const TIMER_SLACK_MS = 2;

/**
 * Claims go out in batches that wait for nothing. One that finds a guard in its way carries on
 * alone: it waits out the grace period, and then ends the older holder's backends.
 */
export class Claimer {
  readonly #database: Database;
  readonly #graceMs: number;
  readonly #batcher: Batcher;

  constructor(database: Database, graceMs: number) {
    this.#database = database;
    this.#graceMs = graceMs;
    this.#batcher = new Batcher(database, (claim, clockOffsetMs) => {
      claim.busy ??= new FenceBusyError({ pids: [], denied: false });
      this.#contest(claim, clockOffsetMs).catch((error) => claim.fail(error));
    });
  }

  claim(token: FencingToken, options: ClaimOptions): Promise<void> {
    const claim = new PendingClaim(token, options, this.#graceMs);
    this.#batcher.add(claim);
    return claim.promise;
  }

  async #contest(claim: PendingClaim, clockOffsetMs: number): Promise<void> {
    const { pool } = this.#database;
    const allowance = Allowance.of(pool);
    const graceIsOver = () => performance.now() >= claim.evictAt;
    if (allowance.take()) {
      // Waiting in Postgres holds new writers back. The connection is kept for the eviction,
      // because those writers may have taken the rest of the pool by then.
      await Session.use(pool, async (session) => {
        while (claim.live && !graceIsOver()) await this.#attempt(session, claim, clockOffsetMs);
        if (graceIsOver()) await this.#attempt(session, claim, clockOffsetMs);
      }).finally(() => allowance.giveBack());
    } else if (graceIsOver()) {
      await allowance.inTurn(async () => {
        if (claim.live) await Session.use(pool, (session) => this.#attempt(session, claim, clockOffsetMs));
      });
    }
    // Queueing for a connection to wait on would let other keys delay this one, so it polls.
    if (claim.live) await sleep(POLL_MS, undefined, { ref: false });
    this.#batcher.add(claim);
  }

  /** Waits in Postgres until the grace is over or, once it is, evicts and waits briefly. */
  async #attempt(session: Session, claim: PendingClaim, clockOffsetMs: number): Promise<void> {
    if (!claim.live) return;
    const { schema } = this.#database;
    const now = performance.now();
    const evicting = now >= claim.evictAt;
    const giveUpAt = claim.deadline - TIMER_SLACK_MS;
    // Only a wait that ends in time tells who is in the way, so with no grace to end it, half must do.
    const isFirstEndlessWait = claim.evictAt === Infinity && !claim.busy?.pids.length;
    const patienceMs = (giveUpAt - now) / (isFirstEndlessWait ? 2 : 1);
    // pg's own timeout would drop the connection, and fail the claim before it could evict.
    const waitMs = Math.min(patienceMs, session.queryTimeoutMs / 2, evicting ? EXIT_MS : claim.evictAt - now);
    const deadline = new Date(giveUpAt + clockOffsetMs);
    const { text, values } = contestCall(schema, claim.token, { deadline, waitMs, evicting });

    if (evicting) noteEviction(claim.token);
    try {
      await answeredBy(claim.deadline, session, session.call(text, values));
      claim.succeed();
    } catch (error) {
      if (error instanceof FenceBusyError && !error.denied)
        claim.busy = error.pids.length > 0 ? error : claim.busy;
      else if (!timedOut(error)) throw error;
    }
  }
}
