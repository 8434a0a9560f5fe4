import { expect, test } from 'vitest';
import { found, useNodes } from '../../../test/support/lockers.ts';
import { startActor } from './start-actor.ts';

const nodes = useNodes(5);

test.each(['freeze', 'kill'])(
  'after %s of two nodes in five, the heap stays flat over 200,000 cycles',
  { timeout: 180_000 },
  async (fault) => {
    await found(nodes);
    await Promise.all(nodes.slice(0, 2).map((node) => node[fault]()));
    expect(Number(await startActor('cycle', nodes).output())).toBeLessThan(1_000_000);
  },
);
