import type { Execute } from '../command.ts';
import { EXIT } from '../exit.ts';
import { heldAmong, keysOnNodes } from '../redis/held-keys.ts';
import { prefixHint } from '../redis/likely-keys.ts';
import { Nodes } from '../redis/nodes.ts';
import { isPattern, keyIn } from '../settings/arguments.ts';
import { keyTable, nodeTable, waitingTable } from '../status-tables.ts';

export const execute: Execute = async (args, output) => {
  const word = keyIn([...args.operands, ...args.rest]) ?? '*';
  await using nodes = new Nodes(args);
  const locker = nodes.locker();

  if (isPattern(word, args)) {
    const held = await heldAmong(locker, await keysOnNodes(nodes, word));
    const none = word === '*' ? 'No key is held.' : `No held key matches ${word}.`;
    output.result(held, held.length > 0 ? keyTable(held) : [[none]]);
    return EXIT.ok;
  }

  const status = await locker.inspect(word);
  output.result(status, keyTable([status]), waitingTable(status), nodeTable(status));
  const hint = status.state === 'free' && (await prefixHint(nodes, locker, word));
  if (hint) output.warn(hint);
  return status.state === 'unknown' ? EXIT.outage : EXIT.ok;
};
