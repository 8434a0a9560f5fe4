import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { test } from '../support/stage.ts';

test.concurrent.for([
  { terms: {}, apartMs: 1000 },
  { terms: {}, apartMs: 4000 },
  { terms: { autoExtend: true, maxHoldMs: 14_000 }, apartMs: 1000 },
])(
  'by default, a lease with $terms runs to its end alone while nodes restart $apartMs ms apart',
  async ({ terms, apartMs }, { stage }) => {
    const nodes = await stage.nodes(3);
    const [holder, rival] = [await stage.runningLocker(nodes), await stage.runningLocker(nodes)];
    const token = await holder.acquireFenced('a', terms);
    const leftAtHandOver = rival.acquireFenced('a', { waitMs: 50_000 }).then(() => token.remainingMs);
    for (const node of nodes) {
      await node.restart();
      await sleep(apartMs);
    }
    expect(await leftAtHandOver).toBe(0);
    expect(token.signal.reason.reason).toBe(terms.maxHoldMs ? 'max-hold' : 'expired');
  },
);
