import { BatchRoom, type Refusal, refusalsOf, type TryClaimsRow, tryClaimsCall } from '../calls.ts';
import type { Database } from '../connection/database.ts';
import { detached } from '../connection/detached.ts';
import { Session } from '../connection/session.ts';
import { sqlstate, timedOut } from '../connection/sqlstate.ts';
import { StaleTokenError } from '../errors.ts';
import type { PendingClaim } from './pending-claim.ts';
import { PoolBudget } from './pool-budget.ts';

/** A batch waits for no guard, so one that takes this long is on a bad connection. */
const STALL_MS = 250;
const DATA_EXCEPTION = /^22/;

/** Told of a claim that found a guard in its way, and of how far Postgres's clock is ahead of ours. */
type OnBlocked = (claim: PendingClaim, clockOffsetMs: number) => void;

/** Sends claims one batch at a time: those that arrive meanwhile share the next statement and commit. */
export class Batcher {
  readonly #database: Database;
  readonly #onBlocked: OnBlocked;
  readonly #queue = new Set<PendingClaim>();
  #sending = false;

  constructor(database: Database, onBlocked: OnBlocked) {
    this.#database = database;
    this.#onBlocked = onBlocked;
  }

  add(claim: PendingClaim): void {
    if (!claim.live) return;
    this.#queue.add(claim);
    claim.leaveQueue = () => this.#queue.delete(claim);
    if (!this.#sending) void detached(() => this.#sendNext());
  }

  async #sendNext(): Promise<void> {
    const { pool } = this.#database;
    const budget = PoolBudget.of(pool);
    const moveOn = () => {
      this.#sending = false;
      if (this.#queue.size > 0) void this.#sendNext();
    };
    this.#sending = true;
    let isLeftBehind = false;
    const watch = setInterval(() => {
      isLeftBehind = budget.take();
      if (!isLeftBehind) return;
      clearInterval(watch);
      moveOn();
    }, STALL_MS).unref();

    try {
      // The batch is drawn last, so a wait for the pool makes it larger instead of later.
      await Session.use(pool, (session) => this.#send(session, this.#draw()), 'claim');
    } catch (error) {
      if (!isLeftBehind) for (const claim of this.#queue) claim.fail(error);
    }
    clearInterval(watch);
    if (isLeftBehind) budget.giveBack();
    else moveOn();
  }

  #draw(): PendingClaim[] {
    const batch: PendingClaim[] = [];
    const room = new BatchRoom();
    for (const claim of this.#queue) {
      if (room.isFullFor(claim.token)) break;
      if (room.clashesWith(claim.token)) continue;
      this.#queue.delete(claim);
      if (!claim.live) continue;
      room.add(claim.token);
      batch.push(claim);
    }
    return batch;
  }

  async #send(session: Session, batch: PendingClaim[]): Promise<void> {
    if (batch.length === 0) return;
    try {
      const refusals = await this.#tryClaims(session, batch);
      batch.forEach((claim, index) => {
        const { value } = claim.token;
        const highest = refusals.find((refusal) => refusal.claim === index);
        if (!highest) claim.succeed();
        else if (highest.current >= value) claim.fail(new StaleTokenError({ ...highest, offered: value }));
        else this.#onBlocked(claim, highest.now - performance.now());
      });
    } catch (error) {
      // A key that the database's encoding cannot hold must fail alone.
      const oneIsBad = batch.length > 1 && DATA_EXCEPTION.test(sqlstate(error));
      for (const claim of batch) {
        if (timedOut(error)) this.add(claim);
        else if (!oneIsBad) claim.fail(error);
        else if (claim.live) await this.#send(session, [claim]);
      }
    }
  }

  async #tryClaims(session: Session, batch: PendingClaim[]): Promise<Refusal[]> {
    const tokens = batch.map((claim) => claim.token);
    const deadlines = batch.map((claim) => claim.deadline);
    const timeoutMs = Math.max(1, Math.floor(Math.min(...deadlines) - performance.now()));
    const { text, values } = tryClaimsCall(this.#database.schema, tokens, timeoutMs);
    return refusalsOf(await session.call<TryClaimsRow>(text, values));
  }
}
