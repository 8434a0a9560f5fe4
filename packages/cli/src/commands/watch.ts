import type { KeyStatus } from '#lock';
import type { Execute } from '../command.ts';
import { EXIT, usageError } from '../exit.ts';
import type { Table } from '../output.ts';
import { Nodes } from '../redis/nodes.ts';
import { isPattern, keyIn } from '../settings/arguments.ts';
import { formatTime, holdingOf, ownerOf } from '../status-tables.ts';

export const execute: Execute = async (args, output) => {
  const key = keyIn([...args.operands, ...args.rest]);
  if (key === undefined) throw usageError('watch needs a KEY');
  if (isPattern(key, args))
    throw usageError("watch takes no pattern. For a key that has a star, write watch -- 'KEY'");
  await using nodes = new Nodes(args);

  // It holds nothing, so a signal may simply end it. A reader that has gone, as in `watch KEY | head`, ends it too.
  const readerGone = new AbortController();
  process.stdout.on('error', () => readerGone.abort());
  try {
    for await (const status of nodes.locker().watch(key, { signal: readerGone.signal })) {
      output.result(status, linesOf(status));
    }
  } catch (error) {
    if (!readerGone.signal.aborted) throw error;
  }
  return EXIT.ok;
};

function linesOf(status: KeyStatus): Table {
  const now = formatTime(Date.now());
  if (status.state !== 'held') return [[now, status.state]];
  return status.holders.map((holder) => [
    now,
    holdingOf(status.mode, holder),
    holder.token ?? '-',
    ownerOf(holder),
  ]);
}
