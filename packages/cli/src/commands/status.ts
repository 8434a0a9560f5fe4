import type { Holder, KeyStatus, NodeStatus } from '#lock';
import type { Execute } from '../command.ts';
import { EXIT } from '../exit.ts';
import { heldAmong, keysOnNodes } from '../redis/held-keys.ts';
import { prefixHint } from '../redis/likely-keys.ts';
import { Nodes } from '../redis/nodes.ts';
import { keyIn } from '../settings/arguments.ts';

const COLUMNS = ['STATE', 'WAITERS', 'LEFT', 'TOKEN', 'OWNER'];

export const execute: Execute = async (args, output) => {
  const word = keyIn([...args.operands, ...args.rest]) ?? '*';
  await using nodes = new Nodes(args);
  const locker = nodes.locker();

  // After `--`, a star is part of a key.
  if (word.includes('*') && args.rest.length === 0) {
    const held = await heldAmong(locker, await keysOnNodes(nodes, word));
    const none = word === '*' ? 'No key is held.' : `No held key matches ${word}.`;
    output.result(held, held.length > 0 ? [['KEY', ...COLUMNS], ...held.map(keyRow)] : [[none]]);
    return EXIT.ok;
  }

  const status = await locker.inspect(word);
  output.result(status, [
    ['KEY', ...COLUMNS],
    keyRow(status),
    [],
    ['NODE', ...COLUMNS],
    ...status.nodes.map(nodeRow),
  ]);
  const hint = status.state === 'free' && (await prefixHint(nodes, locker, word));
  if (hint) output.warn(hint);
  return status.state === 'unknown' ? EXIT.outage : EXIT.ok;
};

const keyRow = (found: KeyStatus) => [
  found.key,
  found.state,
  found.waiters,
  ...(found.state === 'held' ? holderCells(found) : []),
];

function nodeRow(node: NodeStatus) {
  if (node.state === 'unknown') return [node.node, node.state, `(${node.error.message})`];
  return [node.node, node.state, node.waiters, ...(node.state === 'held' ? holderCells(node) : [])];
}

function holderCells({ remainingMs, token, owner, label }: Holder) {
  const adopter = label === null || owner.endsWith(`@${label}`) ? '' : ` (adopted by ${label})`;
  return [`${(remainingMs / 1000).toFixed(1)}s`, token ?? '-', owner + adopter];
}
