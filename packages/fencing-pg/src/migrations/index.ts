import { exclusiveTokens } from './001/index.ts';
import { groupsAndShares } from './002/index.ts';

/** The first makes version 1, the second version 2, and so on. */
export const MIGRATIONS = [exclusiveTokens, groupsAndShares];
