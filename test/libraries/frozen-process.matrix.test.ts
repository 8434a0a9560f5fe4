import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { startScript } from '../servers/index.ts';
import { SET_BALANCE } from '../support/bank.ts';
import { useServers } from '../support/processes.ts';
import { app } from './rig.ts';

// Beside the packed tarball, which it imports.
const program = pathToFileURL(join(app, 'holder.ts'));
copyFileSync(new URL('fixtures/holder.ts', import.meta.url), program);
const libraries = new URL('libraries.js', import.meta.url).href;

const { servers, newLocker, newBank } = useServers(3);

test.each([
  { name: 'Drizzle on postgres.js 4', pausesInside: false, outcome: 'STALE_TOKEN' },
  { name: 'Drizzle on postgres.js 4', pausesInside: true, outcome: 'ROLLED_BACK' },
  { name: 'Kysely 0.29', pausesInside: true, outcome: 'ROLLED_BACK' },
])(
  'a process on $name that is frozen (inside its transaction: $pausesInside) wakes to $outcome',
  async ({ outcome, ...input }) => {
    const { url, fence, balance } = await newBank();
    const nodes = servers.nodes.map((node) => node.url);
    const holder = startScript(program, { ...input, libraries, nodes, url });
    onTestFinished(() => holder.stop());
    await holder.receive();
    holder.freeze();
    expect(await balance()).toBe(110);

    const token = await newLocker({ fence }).acquireFenced('account:1', { ttlMs: 30_000, waitMs: 25_000 });
    await fence.fencedUpdate(token, SET_BALANCE, [500]);
    holder.thaw();
    holder.send('go on');
    expect(await holder.receive()).toBe(outcome);
    expect(await balance()).toBe(500);
  },
);
