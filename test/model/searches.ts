export interface Search {
  readonly name: string;
  /** The file beside this one that is searched. */
  readonly model: string;
  /** Preprocessor settings for the model, which says what they mean. */
  readonly defines: Record<string, number | string>;
  /** The promise that this variant must be seen to break. None: all of the model's promises must hold. */
  readonly breaks?: keyof typeof BREACHES;
}

/** What it means to break each promise, by its name in the models. */
export const BREACHES = {
  unique: 'the same token twice',
  rising: 'tokens go backwards',
  alone: 'two holders at once',
  limited: 'more holders than permits',
  remembers: 'a node grants again what it has forgotten',
};

type Variant = Omit<Search, 'model'>;

const ONE_KEY = { LIMIT: 3, PROPOSALS: 1, UNEVEN: 3, TRIMMING: 0, KEYS_1: 1, KEYS_2: 1 };
/** Just enough for a counterexample, so that it is short and quick to find. */
const PLAIN = { ...ONE_KEY, PROPOSALS: 0, UNEVEN: 1 };

const TOKEN: Variant[] = [
  { name: 'As built: one key, counters to 4', defines: { ...ONE_KEY, LIMIT: 4 } },
  { name: 'As built: one node trims, counters to 3', defines: { ...ONE_KEY, TRIMMING: 1 } },
  { name: 'As built: two nodes trim, counters to 2', defines: { ...ONE_KEY, LIMIT: 2, TRIMMING: 2 } },
  {
    name: 'As built: x against x and y, one node trims, counters to 3',
    defines: { ...ONE_KEY, KEYS_2: 3, TRIMMING: 1 },
  },
  {
    name: 'As built: both lock x and y, one node trims, counters to 3',
    defines: { ...ONE_KEY, KEYS_1: 3, KEYS_2: 3, TRIMMING: 1 },
  },
  {
    name: "Wrong: take the maximum of a majority's counters",
    defines: { ...PLAIN, SKIP_RAISE: 1 },
    breaks: 'rising',
  },
  {
    name: 'Wrong: then write it back',
    defines: { ...PLAIN, RAISE_WITHOUT_KEY: 1, RAISE_FROM_ABOVE: 1 },
    breaks: 'unique',
  },
  {
    name: 'Wrong: write it back only where still the owner',
    defines: { ...PLAIN, RAISE_FROM_ABOVE: 1 },
    breaks: 'unique',
  },
  {
    name: 'Wrong: write it back only where the counter is not above it',
    defines: { ...PLAIN, RAISE_WITHOUT_KEY: 1 },
    breaks: 'unique',
  },
  {
    name: 'Wrong: read a trimmed counter as 0, not as the floor',
    defines: { ...PLAIN, LIMIT: 2, TRIMMING: 1, IGNORE_FLOOR: 1 },
    breaks: 'rising',
  },
];

const owners = (...kinds: string[]) => ({
  OWNERS: kinds.length,
  ...Object.fromEntries([0, 1, 2].map((index) => [`KIND_${index + 1}`, kinds[index] ?? 'SHARER'])),
});
const TOKENS = { LIMIT: 3, EARLY_LOSS: 1, PERMITS: 1, RENEWING: 0 };
const EXCLUSION = { LIMIT: 0, EARLY_LOSS: 0, PERMITS: 2, RENEWING: 1 };
const THREE_PERMITS = { ...EXCLUSION, ...owners('PERMIT', 'PERMIT', 'PERMIT') };
const MIXED_TOKENS = { ...TOKENS, ...owners('EXCLUSIVE', 'SHARER') };
const PERMIT_TOKENS = { ...TOKENS, ...owners('PERMIT', 'PERMIT') };

const SHARED: Variant[] = [
  { name: 'As built: the tokens of an exclusive holder and a sharer, counters to 3', defines: MIXED_TOKENS },
  { name: "As built: the tokens of one permit's two holders, counters to 3", defines: PERMIT_TOKENS },
  { name: 'As built: three owners want two permits', defines: THREE_PERMITS },
  {
    name: 'As built: an exclusive owner, a sharer and an owner who wants a permit',
    defines: { ...EXCLUSION, ...owners('EXCLUSIVE', 'SHARER', 'PERMIT') },
  },
  {
    name: 'Wrong: count the holders on each node',
    defines: { ...THREE_PERMITS, RENEWING: 0, COUNT_PER_NODE: 1 },
    breaks: 'limited',
  },
  {
    name: 'Wrong: renew a share whatever its permit number',
    defines: { ...EXCLUSION, ...owners('PERMIT', 'PERMIT'), RENEW_ANY_NUMBER: 1 },
    breaks: 'alone',
  },
  {
    name: "Wrong: give a permit the maximum of a majority's counters",
    defines: { ...PERMIT_TOKENS, SKIP_RAISE: 1 },
    breaks: 'rising',
  },
  {
    name: 'Wrong: raise a share that was granted above the token',
    defines: { ...MIXED_TOKENS, RAISE_FROM_ABOVE: 1 },
    breaks: 'unique',
  },
];

const MARKS: Variant[] = [
  { name: 'As built: a first start, and two restarts', defines: { RESTARTS: 2 } },
  {
    name: 'Wrong: believe a mark whichever process it names',
    defines: { RESTARTS: 1, NO_PROCESS_CHECK: 1 },
    breaks: 'remembers',
  },
  {
    name: 'Wrong: let a request reach a new process before its mark is read',
    defines: { RESTARTS: 1, KEEP_CONNECTION: 1 },
    breaks: 'remembers',
  },
  {
    name: 'Wrong: found on a majority of blank nodes',
    defines: { RESTARTS: 1, FOUND_ON_MAJORITY: 1 },
    breaks: 'remembers',
  },
  {
    name: 'Wrong: found after one look at each node',
    defines: { RESTARTS: 1, FOUND_ON_ONE_LOOK: 1 },
    breaks: 'remembers',
  },
];

const ONE_FORGETS = { RESTARTING: 1, ROUNDS_1: 2, ROUNDS_2: 1 };

const RECOVERY: Variant[] = [
  {
    name: 'As built: all nodes forget, both owners renew',
    defines: { RESTARTING: 3, ROUNDS_1: 2, ROUNDS_2: 2 },
  },
  {
    name: 'As built: two nodes forget, one owner renews twice',
    defines: { RESTARTING: 2, ROUNDS_1: 3, ROUNDS_2: 1 },
  },
  {
    name: 'Wrong: no recovery',
    defines: { ...ONE_FORGETS, ROUNDS_1: 1, NO_RECOVERY: 1 },
    breaks: 'alone',
  },
  {
    name: 'Wrong: reclaim on a node where the lease had no vote',
    defines: { ...ONE_FORGETS, COUNT_ANY_RECLAIM: 1 },
    breaks: 'alone',
  },
  {
    name: 'Wrong: reclaim for a lease that has run out',
    defines: { ...ONE_FORGETS, RECLAIM_WHEN_OVER: 1 },
    breaks: 'alone',
  },
];

/** Every bound at its highest at once would not fit in memory, so each search raises some. */
export const SEARCHES: readonly Search[] = Object.entries({
  'token.pml': TOKEN,
  'shared.pml': SHARED,
  'marks.pml': MARKS,
  'recovery.pml': RECOVERY,
}).flatMap(([model, variants]) => variants.map((variant) => ({ ...variant, model })));
