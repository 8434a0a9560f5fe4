import type { Locker } from '#lock';
import type { Execute } from '../command.ts';
import { EXIT, usageError } from '../exit.ts';
import { openFences } from '../fences.ts';
import { prefixHint, spellingHint } from '../redis/likely-keys.ts';
import { Nodes } from '../redis/nodes.ts';
import { keyIn } from '../settings/arguments.ts';

export const execute: Execute = async (args, output) => {
  const key = keyIn([...args.operands, ...args.rest]);
  if (key === undefined) throw usageError('release needs a KEY');
  const owner = args.text('owner');
  await using nodes = new Nodes(args);
  const fences = await openFences(args);
  const locker = nodes.locker({ fence: fences });

  const released = await locker.forceRelease(key, { owner });
  // With an owner, false may mean that another holder was spared, and then nothing was claimed.
  const fenced = fences.length > 0 && (released || owner === undefined);
  const result = { key, released, fenced };

  if (released) {
    output.result(result, [[`Released ${key}.${fenced ? ' Earlier tokens are now refused.' : ''}`]]);
    if (!fenced)
      output.warn('Without --postgres, the old holder can write until the next one claims the fence');
    return EXIT.ok;
  }
  const problem = `${JSON.stringify(key)} was not held${owner ? ' by that owner' : ''}`;
  output.result(result, [[`Nothing was released: ${problem}.`]]);
  const hint = await whatWasMeant(nodes, locker, key);
  if (hint) output.warn(hint);
  return EXIT.failed;
};

async function whatWasMeant(nodes: Nodes, locker: Locker, key: string): Promise<string | undefined> {
  const status = await locker.inspect(key);
  if (status.state === 'held') return `It is held by ${status.holders.map(({ owner }) => owner).join(', ')}`;
  return (await prefixHint(nodes, locker, key)) ?? (await spellingHint(nodes, locker, key));
}
