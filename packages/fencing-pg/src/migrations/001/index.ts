import type { Migration } from '../migration.ts';
import claim from './claim.sql.generated.ts';
import evict from './evict.sql.generated.ts';
import fences from './fences.sql.generated.ts';
import guard from './guard.sql.generated.ts';
import note from './note.sql.generated.ts';
import protect from './protect.sql.generated.ts';
import prune from './prune.sql.generated.ts';

/** The schema of release 0.1. Databases have run it, so its statements must never change. */
export const exclusiveTokens: Migration = {
  files: [fences, note, guard, claim, evict, prune, protect],
  applicationRoutines: [
    ...['guard', 'claim', 'evict', 'prune', 'fence_version', 'fence_try_claims', 'fence_guard_key'],
    ...['fences_behind', 'fence_guards', 'fence_lock', 'fence_raise_busy'],
  ],
  heirs: {},
};
