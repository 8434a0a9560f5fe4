import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { onAll, untilOnAll } from '../../../test/support/lockers.ts';
import { LONG } from '../../../test/support/rivals.ts';
import { test } from '../../../test/support/stage.ts';

/** Redis refuses writes once a snapshot has failed, here because a folder has the file's name. */
async function failSnapshot(node) {
  const setting = async (name) => (await node.call('CONFIG', 'GET', name))[1];
  await mkdir(join(await setting('dir'), await setting('dbfilename')));
  await node.call('CONFIG', 'SET', 'save', '3600 1');
  await node.call('BGSAVE');
  await until('the snapshot to fail', async () =>
    /bgsave_status:err/.test(await node.call('INFO', 'persistence')),
  );
}

test.concurrent.for([
  { error: 'MISCONF', refuseWrites: failSnapshot, mend: ['stop-writes-on-bgsave-error', 'no'] },
  {
    error: 'NOREPLICAS',
    refuseWrites: (node) => node.call('CONFIG', 'SET', 'min-replicas-to-write', 1),
    mend: ['min-replicas-to-write', 0],
  },
])(
  'a release that was refused with $error is sent again',
  async ({ error, refuseWrites, mend }, { stage }) => {
    const nodes = await stage.nodes(3, { local: true });
    const token = await (await stage.runningLocker(nodes)).acquireFenced('a', LONG);
    await untilOnAll(nodes, token.owner, 'GET', 'lock:a');
    await Promise.all(nodes.map(refuseWrites));
    await expect(nodes[0].call('DEL', 'lock:a')).rejects.toThrow(error);

    const releasing = token.release();
    await sleep(300);
    expect(await onAll(nodes, 'EXISTS', 'lock:a')).toEqual([1, 1, 1]);
    await onAll(nodes, 'CONFIG', 'SET', ...mend);
    await releasing;
    await untilOnAll(nodes, 0, 'EXISTS', 'lock:a');
  },
);
