import { expect, test } from 'vitest';
import { CHECKS_WITH_HOLDERS, check } from './checker.ts';

const [LOST, VISIBLE, VALUES, MONEY, ORDER, SUPERSEDED, LIMIT, UNIQUE, RISING, PROGRESS, SURPRISE, OVERLAP] =
  Object.keys(CHECKS_WITH_HOLDERS);

/** A correct history: turns one after another, of which `late` was refused and `unsure` got no answer. */
function correctHistory() {
  const turns = [
    ['first', 'counter', ['counter:0'], [1], 'acknowledged'],
    ['late', 'counter', ['counter:0'], [1], 'stale'],
    ['second', 'counter', ['counter:0'], [1], 'acknowledged'],
    ['unsure', 'counter', ['counter:0'], [1], 'unknown'],
    ['append', 'set', ['set:0'], [1], 'acknowledged'],
    ['pay', 'transfer', ['account:0', 'account:1'], [-5, 5], 'acknowledged'],
  ].map(([id, workload, keys, changes, outcome], index) => {
    const times = { askedMs: index * 10, grantedMs: index * 10 + 1, sentMs: index * 10 + 2 };
    return { id, workload, keys, changes, outcome, worker: 1, loop: 0, token: 100 + index, ...times };
  });
  return {
    turns,
    faults: [],
    calmMs: 45,
    loops: [{ worker: 1, loop: 0 }],
    earlierTokens: { 'counter:0': 99 },
    surprises: [],
    commits: [
      { turn: 'second', key: 'counter:0', version: 2, readVersion: 1 },
      { turn: 'first', key: 'counter:0', version: 1, readVersion: 0 },
      { turn: 'append', key: 'set:0', version: 1, readVersion: 0 },
      { turn: 'pay', key: 'account:0', version: 1, readVersion: 0 },
      { turn: 'pay', key: 'account:1', version: 1, readVersion: 0 },
    ],
    initialValues: { 'counter:0': 0, 'set:0': 0, 'account:0': 50, 'account:1': 50 },
    finalValues: { 'counter:0': 2, 'set:0': 1, 'account:0': 45, 'account:1': 55 },
    members: ['append'],
  };
}

function failedChecks(change) {
  const history = correctHistory();
  const edit = (id, fields) =>
    Object.assign(
      history.turns.find((turn) => turn.id === id),
      fields,
    );
  const commit = (turn, readVersion = 2) => {
    history.commits.push({ turn, key: 'counter:0', version: 3, readVersion });
    history.finalValues['counter:0'] = readVersion + 1;
  };
  // One more turn on the key `other`, which holds from `fromMs` to `toMs`. Its write is sent at `sentMs`.
  const hold = (token, fromMs, toMs, fields = {}) => {
    const id = `turn${history.turns.length}`;
    const times = { askedMs: fromMs - 1, grantedMs: fromMs, heldUntilMs: toMs };
    history.turns.push({ id, keys: ['other'], changes: [1], outcome: 'unknown', token, ...times, ...fields });
    if (fields.sentMs === undefined) return;
    const readVersion = history.commits.filter(({ key }) => key === 'other').length;
    history.commits.push({ turn: id, key: 'other', version: readVersion + 1, readVersion });
  };
  change({ history, edit, commit, hold });
  return Object.entries(check(history, CHECKS_WITH_HOLDERS)).flatMap(([name, violations]) =>
    violations.length > 0 ? [name] : [],
  );
}

const SHARE = { mode: 'shared' };
const LEADER = { workload: 'leader' };
const permits = (...numbers) => ({
  ...SHARE,
  semaphore: { limit: 2, weight: numbers.length },
  permits: numbers,
});
/** Each argument is the arguments of one `hold`. Those that write commit in this order. */
const holds =
  (...turns) =>
  ({ hold }) => {
    for (const turn of turns) hold(...turn);
  };
const writes = (sentMs, kind = {}) => ({ ...kind, sentMs });

const CASES = [
  ['an unknown write that did not commit', () => {}, []],
  ['an unknown write that did commit', ({ commit }) => commit('unsure'), []],
  [
    'overlapping acquisitions, the later with the lower token',
    ({ edit }) => edit('unsure', { askedMs: 0, token: 100.5 }),
    [],
  ],
  [
    'an acknowledged write that never committed',
    ({ edit }) => edit('unsure', { outcome: 'acknowledged' }),
    [LOST],
  ],
  ['a write computed from an old read', ({ commit }) => commit('unsure', 1), [LOST, VALUES]],
  ['a member missing from its set', ({ history }) => history.members.pop(), [LOST]],
  ['a stale write that committed', ({ edit }) => edit('second', { outcome: 'stale' }), [VISIBLE]],
  ['a failed write that committed', ({ edit }) => edit('second', { outcome: 'failed' }), [VISIBLE]],
  ['a member that nobody added', ({ history }) => history.members.push('ghost'), [VISIBLE]],
  ['a write applied twice', ({ commit }) => commit('second'), [VALUES]],
  ['a counter that is short', ({ history }) => history.finalValues['counter:0']--, [VALUES]],
  ['money from nowhere', ({ history }) => history.finalValues['account:0']++, [VALUES, MONEY]],
  [
    'an old token committing last',
    ({ edit, commit }) => commit(edit('late', { outcome: 'unknown' }).id),
    [ORDER],
  ],
  ['a write accepted after a newer grant', ({ edit }) => edit('second', { sentMs: 32 }), [SUPERSEDED]],
  [
    'one token for two overlapping turns',
    ({ edit }) => edit('unsure', { askedMs: 15, token: 102 }),
    [UNIQUE],
  ],
  ['a token below one already returned', ({ edit }) => edit('unsure', { token: 100.5 }), [RISING]],
  ['a token from an earlier round', ({ history }) => history.earlierTokens['counter:0']++, [RISING]],
  ['a loop that never came back', ({ history }) => history.loops.push({ worker: 1, loop: 1 }), [PROGRESS]],
  ['progress only before the calm', ({ edit }) => edit('pay', { askedMs: 44 }), [PROGRESS]],
  ['a worker that crashed', ({ history }) => history.surprises.push('worker 1 exited'), [SURPRISE]],

  ['two exclusive holders at once', holds([1, 10, 30], [2, 20, 40]), [OVERLAP]],
  ['a holder that never saw its lease alive', holds([1, 10, 30], [2, 20, undefined]), []],
  ['terms that follow each other', holds([1, 10, 20, LEADER], [2, 20, 30, LEADER]), []],
  ['terms that overlap', holds([1, 10, 21, LEADER], [2, 20, 30, LEADER]), [OVERLAP]],
  ['a term below the one before', holds([2, 10, 20, LEADER], [1, 30, 40, LEADER]), [RISING]],

  [
    'sharers that hold together, in any order of tokens',
    holds(
      [5, 10, 50, writes(40, SHARE)],
      [3, 20, 50, writes(41, SHARE)],
      [3, 30, 50, writes(42, permits(0))],
    ),
    [],
  ],
  ['a sharer beside an exclusive holder', holds([1, 10, 30], [2, 20, 40, SHARE]), [OVERLAP]],
  ['an exclusive holder beside a sharer', holds([1, 10, 30, SHARE], [2, 20, 40]), [OVERLAP]],
  ['a shared token below an earlier exclusive one', holds([2, 10, 15], [1, 20, 25, SHARE]), [RISING]],
  ['an exclusive token below an earlier shared one', holds([2, 10, 15, SHARE], [1, 20, 25]), [RISING]],
  [
    'one token for a sharer and an exclusive holder',
    holds([1, 10, 15], [1, 20, 25, { ...SHARE, askedMs: 5 }]),
    [UNIQUE],
  ],
  [
    'an exclusive write after a sharer came',
    holds([1, 10, 15, writes(30)], [2, 20, 25, SHARE]),
    [SUPERSEDED],
  ],
  [
    'a shared write after an exclusive holder came',
    holds([1, 10, 15, writes(30, SHARE)], [2, 20, 25]),
    [SUPERSEDED],
  ],
  [
    'a shared write that commits after a newer exclusive one',
    holds([2, 20, 25, writes(21)], [1, 10, 15, writes(11, SHARE)]),
    [ORDER],
  ],

  [
    'as many permits as the limit',
    holds([1, 10, 50, writes(40, permits(0))], [2, 20, 50, writes(41, permits(1))]),
    [],
  ],
  ['one permit held twice', holds([1, 10, 30, permits(0)], [2, 20, 40, permits(0)]), [OVERLAP]],
  ['more permits held than the limit', holds([1, 10, 30, permits(0, 1)], [2, 20, 40, permits(2)]), [OVERLAP]],
  [
    'more permits writing than the limit',
    holds([1, 10, 15, writes(40, permits(0, 1))], [2, 20, 25, writes(41, permits(2))]),
    [LIMIT],
  ],
  [
    "a write after its permit's next holder came",
    holds([1, 10, 15, writes(30, permits(0, 1))], [2, 20, 25, permits(1)]),
    [SUPERSEDED],
  ],
  ["a token below its permit's last", holds([2, 10, 15, permits(0)], [1, 20, 25, permits(0)]), [RISING]],
];

test.each(CASES)('the checker judges %s', (_, change, expected) => {
  expect(failedChecks(change)).toEqual(expected);
});

test('every check is seen to fail', () => {
  expect(new Set(CASES.flatMap(([, , expected]) => expected))).toEqual(
    new Set(Object.keys(CHECKS_WITH_HOLDERS)),
  );
});
