import type { Fence, Locker } from '#lock';
import { kindOf } from '#lock/internal';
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
  const fences = (await openFences(args)).map(noteExclusiveClaims);
  const locker = nodes.locker({ fence: fences });

  const released = await locker.forceRelease(key, { owner });
  const whyUnfenced = whyItCanStillWrite(owner, fences);
  // With an owner, false may mean that another holder was spared, and then nothing was claimed.
  const fenced = !whyUnfenced && (released || owner === undefined);
  const result = { key, released, fenced };

  if (released) {
    output.result(result, [[`Released ${key}.${fenced ? ' Earlier tokens are now refused.' : ''}`]]);
    if (whyUnfenced) output.warn(whyUnfenced);
    return EXIT.ok;
  }
  const problem = `${JSON.stringify(key)} was not held${owner ? ' by that owner' : ''}`;
  output.result(result, [[`Nothing was released: ${problem}.`]]);
  const hint = await whatWasMeant(nodes, locker, key);
  if (hint) output.warn(hint);
  return EXIT.failed;
};

interface NotingFence extends Fence {
  hasExclusiveClaim: boolean;
}

/** The same fence, which also tells whether it has accepted an exclusive token. */
function noteExclusiveClaims(fence: Fence): NotingFence {
  return {
    hasExclusiveClaim: false,
    async claim(token, options) {
      await fence.claim(token, options);
      if (kindOf(token.owner) === 'exclusive') this.hasExclusiveClaim = true;
    },
  };
}

function whyItCanStillWrite(owner: string | undefined, fences: NotingFence[]): string | undefined {
  if (fences.length === 0)
    return 'Without --postgres, the old holder can write until the next one claims the fence';
  // Only an exclusive token shuts out a share without permits, and none is issued while other sharers stay.
  const isPlainSharer = owner !== undefined && kindOf(owner) === 'shared';
  if (!isPlainSharer || fences.every((fence) => fence.hasExclusiveClaim)) return undefined;
  return 'Others still share the key, so this sharer can write until it is next locked exclusively. To stop that now, release it without --owner';
}

async function whatWasMeant(nodes: Nodes, locker: Locker, key: string): Promise<string | undefined> {
  const status = await locker.inspect(key);
  if (status.state === 'held') return `It is held by ${status.holders.map(({ owner }) => owner).join(', ')}`;
  return (await prefixHint(nodes, locker, key)) ?? (await spellingHint(nodes, locker, key));
}
