import { LockLostError } from '../errors.ts';
import type { Footprint } from '../store/command.ts';
import { OPERATIONS } from '../store/operations.ts';
import type { CheckedOptions } from '../values/options.ts';
import { holderOf, nextAdoption } from '../values/owner.ts';
import type { TokenJson } from '../values/token.ts';
import type { Context } from './context.ts';
import { checkLockable, outageError } from './failures.ts';
import { type Grant, hasRunOut, momentNow, NO_PERMITS } from './grant.ts';
import { abandon } from './release.ts';

/** Past this many, the oldest failed call can no longer be repeated. */
const MAX_UNSETTLED = 10_000;

/** An adoption whose outcome is unknown. */
interface Unsettled {
  readonly adoption: string;
  readonly footprint: Footprint;
}

/** Moves live leases to this locker. Each token's JSON can be adopted once. */
export class Adopter {
  readonly #context: Context;
  /** The adoptions that may or may not have happened, by the holder that they were to replace. */
  readonly #unsettled = new Map<string, Unsettled>();
  readonly #inFlight = new Set<Footprint>();

  constructor(context: Context) {
    this.#context = context;
  }

  /** Releases what unfinished adoptions may have won. Their givers cannot, and nobody else can repeat them. */
  close(): void {
    const { quorum } = this.#context;
    for (const footprint of this.#inFlight) abandon(quorum, footprint);
    for (const { footprint } of this.#unsettled.values()) abandon(quorum, footprint);
  }

  async adopt(given: TokenJson, { ttlMs, minHoldMs, label }: CheckedOptions): Promise<Grant> {
    const context = this.#context;
    const { quorum } = context;
    const { keys, value, permits = NO_PERMITS } = given;
    checkLockable(context, keys);

    // A repeat must look like the failed call, since nodes that ran that one accept nobody else.
    const from = holderOf(given);
    const earlier = this.#unsettled.get(from);
    const adoption =
      earlier?.adoption ?? nextAdoption(given.adoption, context.newOwner('exclusive', 0, label));
    this.#unsettled.delete(from);
    const token = { ...given, adoption };
    const footprint = quorum.footprint(keys, holderOf(token), given.mode === 'shared');
    // The earlier call may have reached nodes that this one will not.
    if (earlier) footprint.sent.fill(1);
    const asked = momentNow(context);
    const args = { value, permits, from, ttlMs: Math.max(ttlMs, minHoldMs) };
    this.#inFlight.add(footprint);
    const round = await quorum.ask(OPERATIONS.adopt, footprint, args, quorum.timeoutMs).over;
    this.#inFlight.delete(footprint);
    context.closing.throwIfAborted();

    if (round.isGranted && !hasRunOut(asked, ttlMs, momentNow(context))) {
      return { token, footprint, asked, round };
    }
    if (round.verdict === 'refused') {
      // No majority can be had, so what this call has won would only be in the next holder's way.
      abandon(quorum, footprint);
      throw new LockLostError(keys, 'gone');
    }
    this.#unsettled.set(from, { adoption, footprint: footprint.restart() });
    if (this.#unsettled.size > MAX_UNSETTLED)
      this.#unsettled.delete(this.#unsettled.keys().next().value as string);
    throw round.isGranted ? new LockLostError(keys, 'too-slow') : outageError(context, round);
  }
}
