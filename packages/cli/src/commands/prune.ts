import type { Execute } from '../command.ts';
import { EXIT, usageError } from '../exit.ts';
import { openFences } from '../fences.ts';
import { formatDuration } from '../settings/duration.ts';
import { nameOf } from '../settings/flags.ts';

export const execute: Execute = async (args, output) => {
  const olderThanMs = args.duration('older-than');
  if (olderThanMs === undefined) throw usageError('prune needs --older-than, such as 30d');
  const fences = await openFences(args);
  if (fences.length === 0) throw usageError(`prune needs ${nameOf('postgres')}`);

  const dryRun = args.has('dry-run');
  let pruned = 0;
  for (const fence of fences) pruned += await fence.prune({ olderThanMs, dryRun });
  const what = `${pruned} ${pruned === 1 ? 'fence' : 'fences'}, idle for ${formatDuration(olderThanMs)} or more`;
  if (dryRun) output.result({ pruned: 0, wouldPrune: pruned }, [[`Would prune ${what}.`]]);
  else output.result({ pruned }, [[`Pruned ${what}.`]]);
  return EXIT.ok;
};
