import type { Round } from '../quorum/round.ts';
import type { Answer, KeySnapshot } from '../store/answer.ts';
import { OPERATIONS } from '../store/operations.ts';
import { kindOf, type LockKind, readHolder } from '../values/owner.ts';
import type { Mode } from '../values/token.ts';
import type { Context } from './context.ts';
import { checkLockable, fatalError } from './failures.ts';
import { type Holder, held, type KeyStatus, keyStatus, type NodeStatus } from './key-status.ts';

/** Lockers' clocks differ a little. A proposal that is further ahead was lifted above a fence, and is no time. */
const MAX_AHEAD_MS = 60_000;

/** Asks every node about the key. Throws if the key is data rather than a lock. */
export async function survey(context: Context, key: string): Promise<Round> {
  const { quorum } = context;
  checkLockable(context, [key]);
  const round = await quorum.ask(OPERATIONS.inspect, quorum.footprint([key], '', true), {}, quorum.timeoutMs)
    .over;
  const fatal = fatalError(context, round);
  if (fatal) throw fatal;
  return round;
}

export const snapshotsIn = (round: Round): KeySnapshot[] =>
  round.answers.flatMap((answer) => (answer?.type === 'granted' && answer.snapshot) || []);

export async function inspect(context: Context, key: string): Promise<KeyStatus> {
  return statusOf(context, key, await survey(context, key));
}

export function statusOf({ membership, time, quorum }: Context, key: string, round: Round): KeyStatus {
  const nowMs = time.onNodesMs(quorum.clock.nowMs());
  const nodes = membership.members.map(({ index, store, admitted }): NodeStatus => {
    const node = store.address;
    const answer = round.answers[index] as Answer;
    if (answer.type !== 'granted') {
      return {
        node,
        state: 'unknown',
        error: answer.type === 'failed' ? answer.error : new Error('no answer'),
      };
    }
    const { holds, places, recoveringMs } = answer.snapshot as KeySnapshot;
    const waiting = places.map(({ kind, label, callers, arrivedAtUs }) => {
      return { label, mode: modeFor(kind), callers, since: Math.floor(arrivedAtUs / 1000) };
    });
    const rest = {
      waiters: waiting.reduce((sum, { callers }) => sum + callers, 0),
      waiting,
      recoveringMs,
      detectsRestarts: Boolean(admitted?.report.process ?? admitted?.report.masters),
    };
    if (!holds[0]) return { node, state: 'free', ...rest };
    const holders = holds.map((hold) => holderFor(hold, nowMs));
    return { node, ...held(modeFor(kindOf(holds[0].holder)), holders), ...rest };
  });
  return keyStatus(key, nodes);
}

const modeFor = (kind: LockKind): Mode => (kind === 'exclusive' ? kind : 'shared');

function holderFor(
  { holder, token, remainingMs, permits }: KeySnapshot['holds'][number],
  nowMs: number,
): Holder {
  const { owner, label, proposal } = readHolder(holder);
  const since =
    proposal !== null && proposal / 1000 < nowMs + MAX_AHEAD_MS ? Math.floor(proposal / 1000) : null;
  return { owner, label, token: label === null ? null : token, remainingMs, since, permits };
}
