import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect } from 'vitest';
import { startTwemproxy } from '../servers/index.ts';
import { failure } from '../support/failure.ts';
import { test } from '../support/stage.ts';
import { LIBRARIES } from './clients.ts';
import { expectMainJob } from './main-job.ts';

describe.concurrent('twemproxy, which hangs up on HELLO and on SUBSCRIBE', () => {
  /** The proxy in front counts connections. */
  async function start(stage) {
    const [server] = await stage.nodes(1);
    const [front] = await stage.proxies([await stage.own(startTwemproxy(server))]);
    return front;
  }

  test('does the main job through a URL', async ({ stage }) => {
    const front = await start(stage);
    await expectMainJob(stage.newLocker([front]), stage.newLocker([front]));
  });

  test.for(['is idle', 'has a waiter'])(
    'gets few connections from a locker that %s',
    async (state, { stage }) => {
      const front = await start(stage);
      const locker = stage.newLocker([front]);
      if (state === 'has a waiter') {
        await locker.acquireFenced('key');
        expect(await locker.tryAcquireFenced('key', { waitMs: 3000 })).toBeNull();
      } else {
        await sleep(3000);
      }
      expect(front.attempts).toBeLessThan(10);
    },
  );

  test("is named as a cause when the user's own client greets it with HELLO", async ({ stage }) => {
    const { create, close } = LIBRARIES['ioredis 6'];
    const client = create(await start(stage), { protocol: 3 });
    stage.atEnd(() => close(client));
    expect(await failure(stage.newLocker([client]).acquireFenced('key', { waitMs: 1000 }))).toMatchObject({
      code: 'NO_QUORUM',
      message: expect.stringMatching(/HELLO|proxy/),
    });
  });
});
