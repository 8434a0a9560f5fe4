import type { Quorum } from '../quorum/quorum.ts';
import type { Round } from '../quorum/round.ts';

const MAX_RETRIES = 5;
/** The least time for which the nodes that answer after the verdict are awaited. */
const STRAGGLER_MS = 5;

/**
 * Callers that race for a free key can each win a minority. The line settles that among waiters, but
 * those that will not wait would all be told that the key is held. So each that won a vote pauses at
 * random and asks again. Resolves, after the pause, to whether it should.
 */
export async function retriesAfterSplit(
  { clock, pauses }: Quorum,
  lost: Round,
  tookMs: number,
  retries: number,
  deadline: number,
): Promise<boolean> {
  if (retries === MAX_RETRIES) return false;
  const leftMs = () => deadline - clock.nowMs();
  if (lost.granted === 0) await lost.heardAll(Math.min(STRAGGLER_MS + tookMs, leftMs()));
  if (lost.granted === 0 || leftMs() <= 0) return false;
  await pauses.wait(Math.random() * Math.min((1 + tookMs) * 2 ** (retries + 1), leftMs() / 2));
  return true;
}
