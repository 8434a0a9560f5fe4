import type { Migration } from '../migration.ts';
import batch from './batch.sql.generated.ts';
import claim from './claim.sql.generated.ts';
import evict from './evict.sql.generated.ts';
import guard from './guard.sql.generated.ts';
import locks from './locks.sql.generated.ts';
import marks from './marks.sql.generated.ts';
import protect from './protect.sql.generated.ts';
import prune from './prune.sql.generated.ts';
import publicFunctions from './public.sql.generated.ts';
import refuseWrite from './refuse-write.sql.generated.ts';
import rollingUpgrade from './rolling-upgrade.sql.generated.ts';
import survey from './survey.sql.generated.ts';
import tables from './tables.sql.generated.ts';

const CLAIMING = ['claim_shared', 'fence_claim'];
const BATCHING = ['fence_claim_one', 'fence_claim_many'];
const GUARDING = ['guard_shared', 'fence_guard'];
/** `evict` runs with its caller's rights, so the caller needs all that it calls. */
const EVICTING = [
  ...['evict_shared', 'fence_evict', 'fence_blockers', 'fence_held_locks'],
  ...['fence_survey_token', 'fence_refuse_if_stale'],
];

/** Tokens of several keys under one lock, shared tokens and permits. `tables.sql` has the argument. */
export const groupsAndShares: Migration = {
  files: [
    tables,
    locks,
    survey,
    marks,
    guard,
    evict,
    claim,
    batch,
    prune,
    refuseWrite,
    protect,
    publicFunctions,
    rollingUpgrade,
  ],
  applicationRoutines: [
    ...[...CLAIMING, ...BATCHING, ...GUARDING, ...EVICTING],
    ...['fence_contest', 'fence_guard_one', 'count_prunable', 'protected_tables'],
  ],
  heirs: {
    claim: [...CLAIMING, 'fence_contest'],
    fence_try_claims: BATCHING,
    guard: GUARDING,
    fence_guard_key: ['fence_guard_one'],
    evict: EVICTING,
    prune: ['count_prunable'],
    fence_version: ['protected_tables'],
    protect: ['protect_shared', 'fence_protect', 'fence_same_text_sql'],
  },
};
