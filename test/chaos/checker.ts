import { type HighestTokens, highestRival, inConflict, noteToken, withOverlaps } from './conflicts.ts';
import { type Commit, groupByKey, type History, stuckLoops, type Turn } from './history.ts';

/** Gives one sentence for each violation. */
type Check = (history: History) => Iterable<string>;

export type Checks = Record<string, Check>;

/** What holds whatever goes wrong. Tokens are compared only between turns that conflict. */
export const CHECKS = {
  'No acknowledged write is lost': lostWrites,
  'No refused write is visible': phantomWrites,
  'Final values equal the committed writes': wrongValues,
  'Money is conserved': leakedMoney,
  'Commits are in token order': commitsOutOfOrder,
  'No write commits once a newer token is out': supersededWrites,
  'No more permits can write than the limit': surplusWriters,
  'Tokens are unique': repeatedTokens,
  'Tokens rise in real time': fallingTokens,
  'Every worker makes progress after the faults': stuckWorkers,
  'No crash or unexplained error': ({ surprises }) => surprises,
} satisfies Checks;

/** What holds too as long as no node loses single keys, and every recovery outlasts the leases. */
export const CHECKS_WITH_HOLDERS = {
  ...CHECKS,
  'No two holders overlap': overlappingHolders,
} satisfies Checks;

/** Each check's violations. */
export function check(history: History, checks: Checks): Record<string, string[]> {
  return Object.fromEntries(Object.entries(checks).map(([name, run]) => [name, [...run(history)]]));
}

function* lostWrites(history: History) {
  const committed = new Set(history.commits.map(({ turn, key }) => `${turn} ${key}`));
  const members = new Set(history.members);
  const overwrittenBy = new Map<string, string>();
  for (const commits of commitsByKey(history).values()) {
    for (const { turn, readVersion, version } of commits) {
      for (const unseen of commits.slice(readVersion, version - 1)) overwrittenBy.set(unseen.turn, turn);
    }
  }
  for (const turn of history.turns) {
    if (turn.outcome !== 'acknowledged') continue;
    const culprit = overwrittenBy.get(turn.id);
    if (culprit) yield `${describe(turn)} was overwritten by turn ${culprit}, which never saw it`;
    else if (!turn.keys.every((key) => committed.has(`${turn.id} ${key}`)))
      yield `${describe(turn)} never committed`;
    else if (turn.workload === 'set' && !members.has(turn.id)) yield `${describe(turn)} is not in the set`;
  }
}

function* phantomWrites(history: History) {
  const turns = turnsById(history);
  for (const id of new Set([...history.commits.map(({ turn }) => turn), ...history.members])) {
    const turn = turns.get(id);
    if (!turn) yield `turn ${id} is visible, but no worker took it`;
    else if (turn.outcome === 'stale' || turn.outcome === 'failed') {
      yield `${describe(turn)} is visible, but was reported as ${turn.outcome}`;
    }
  }
}

function* wrongValues(history: History) {
  const turns = turnsById(history);
  const commits = commitsByKey(history);
  for (const [key, initial] of Object.entries(history.initialValues)) {
    let expected = initial;
    const applied = new Set<string>();
    for (const { turn: id } of commits.get(key) ?? []) {
      if (applied.has(id)) yield `turn ${id} was applied to ${key} twice`;
      applied.add(id);
      const turn = turns.get(id);
      expected += turn?.changes[turn.keys.indexOf(key)] ?? 0;
    }
    const found = history.finalValues[key];
    if (found !== expected) yield `${key} is ${found}, but its commits add up to ${expected}`;
  }
}

function* leakedMoney({ initialValues, finalValues }: History) {
  const total = (values: Record<string, number>) =>
    Object.entries(values).reduce((sum, [key, value]) => sum + (key.startsWith('account:') ? value : 0), 0);
  const [before, after] = [total(initialValues), total(finalValues)];
  if (before !== after) yield `the accounts began with ${before} and ended with ${after}`;
}

function* commitsOutOfOrder(history: History) {
  const turns = turnsById(history);
  for (const [key, commits] of commitsByKey(history)) {
    const highest: HighestTokens = {};
    for (const turn of commits.flatMap((commit) => turns.get(commit.turn) ?? [])) {
      const rival = highestRival(highest, turn, key);
      if (turn.token < rival) yield `${describe(turn)} committed on ${key} after token ${rival}`;
      noteToken(highest, turn, key);
    }
  }
}

function* supersededWrites(history: History) {
  const sentMsOf = whenCommittedWasSent(history);
  for (const [key, turns] of turnsByKey(history)) {
    for (const [turn, rival] of withRivalBefore(key, turns, sentMsOf)) {
      if (turn.token < rival)
        yield `${describe(turn)} committed, though sent after ${key} had token ${rival}`;
    }
  }
}

/** A token whose write committed could write from its grant until that write was sent. */
function* surplusWriters(history: History) {
  const sentMsOf = whenCommittedWasSent(history);
  for (const turns of turnsByKey(history).values()) {
    for (const [turn, others] of withOverlaps(turns, sentMsOf)) {
      if (exceedsLimit(turn, others)) yield `${describe(turn)} could write beside turns ${ids(others)}`;
    }
  }
}

export function* overlappingHolders(history: Pick<History, 'turns'>) {
  for (const [key, turns] of turnsByKey(history)) {
    for (const [turn, others] of withOverlaps(turns, ({ heldUntilMs }) => heldUntilMs)) {
      if (others.some((other) => inConflict(turn, other, key)) || exceedsLimit(turn, others))
        yield `${describe(turn)} was granted while ${key} was held by turns ${ids(others)}`;
    }
  }
}

/** Counts weights, not permit numbers, so that it does not rest on what the tokens say. */
function exceedsLimit(turn: Turn, others: Turn[]): boolean {
  const taken = [turn, ...others].reduce((sum, { semaphore }) => sum + (semaphore?.weight ?? 0), 0);
  return turn.semaphore !== undefined && taken > turn.semaphore.limit;
}

function* repeatedTokens(history: History) {
  for (const [key, turns] of turnsByKey(history)) {
    for (const [token, holders] of groupByKey(turns, (turn) => [`${turn.token}`])) {
      if (holders.some((turn) => holders.some((other) => other !== turn && inConflict(turn, other, key))))
        yield `token ${token} for ${key} went to turns ${ids(holders)}`;
    }
  }
}

function* fallingTokens(history: History) {
  for (const [key, turns] of turnsByKey(history)) {
    for (const [turn, thisRound] of withRivalBefore(key, turns, ({ askedMs }) => askedMs)) {
      const rival = Math.max(thisRound, highestRival(history.earlierTokens, turn, key));
      if (turn.token <= rival) yield `${describe(turn)} began after ${key} had token ${rival}`;
    }
  }
}

function stuckWorkers(history: History) {
  return stuckLoops(history, history.calmMs).map(
    ({ worker, loop }) => `loop ${loop} of worker ${worker} is stuck`,
  );
}

/** Pairs each turn that has a `momentOf` with the highest conflicting token that was granted before it. */
function* withRivalBefore(key: string, turns: Turn[], momentOf: (turn: Turn) => number | undefined) {
  const latestFirst = turns.toSorted((a, b) => b.grantedMs - a.grantedMs);
  const moments = turns.flatMap((turn) => {
    const ms = momentOf(turn);
    return ms === undefined ? [] : [{ turn, ms }];
  });
  const highest: HighestTokens = {};
  for (const { turn, ms } of moments.sort((a, b) => a.ms - b.ms)) {
    while ((latestFirst.at(-1)?.grantedMs ?? Infinity) < ms)
      noteToken(highest, latestFirst.pop() as Turn, key);
    yield [turn, highestRival(highest, turn, key)] as const;
  }
}

function whenCommittedWasSent({ commits }: History): (turn: Turn) => number | undefined {
  const committed = new Set(commits.map(({ turn }) => turn));
  return ({ id, sentMs }) => (committed.has(id) ? sentMs : undefined);
}

function commitsByKey({ commits }: History): Map<string, Commit[]> {
  return groupByKey(
    commits.toSorted((a, b) => a.version - b.version),
    ({ key }) => [key],
  );
}

function turnsByKey({ turns }: Pick<History, 'turns'>): Map<string, Turn[]> {
  return groupByKey(turns, ({ keys }) => keys);
}

function turnsById({ turns }: History): Map<string, Turn> {
  return new Map(turns.map((turn) => [turn.id, turn]));
}

function ids(turns: Turn[]): string {
  return turns.map(({ id }) => id).join(', ');
}

function describe({ id, keys, token }: Turn): string {
  return `turn ${id} (${keys.join(' and ')}, token ${token})`;
}
