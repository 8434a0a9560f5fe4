import { describe, expect, vi } from 'vitest';
import { until } from '../servers/index.ts';
import { LONG } from '../support/rivals.ts';
import { test } from '../support/stage.ts';
import { EACH_LIBRARY } from './clients.ts';
import { clientOn } from './rig.ts';

describe.concurrent.each(['a URL', ...EACH_LIBRARY])(
  'behind a load balancer that drops connections silently, with %s',
  (library) => {
    async function lockerBehindBalancer(stage) {
      const [node] = await stage.nodes(1);
      const [proxy] = await stage.proxies([node]);
      const client = library === 'a URL' ? undefined : await clientOn(stage, library, { url: proxy.url });
      return { node, proxy, client, locker: await stage.runningLocker([client ?? proxy]) };
    }

    test("a renewing lease of 5 s is kept, calls work again, and the user's client is not closed", async ({
      stage,
    }) => {
      const { proxy, client, locker } = await lockerBehindBalancer(stage);
      const onEnd = vi.fn();
      client?.on('end', onEnd);
      const token = await locker.acquireFenced('a', { ttlMs: 5000, autoExtend: true });
      const firstEnd = performance.now() + token.remainingMs;
      proxy.silence();

      await until(
        'a renewal, or the end',
        () => token.signal.aborted || performance.now() + token.remainingMs > firstEnd + 500,
      );
      expect(token.signal.reason).toBeUndefined();
      await locker.withFenced('b', () => {});
      expect(await token.release()).toBe(true);
      await locker.close();
      expect(onEnd).not.toHaveBeenCalled();
    });

    test('a subscriber that alone fell silent is replaced', async ({ stage }) => {
      const { node, proxy, locker } = await lockerBehindBalancer(stage);
      // Held by no locker, so that every subscriber on the node is the waiter's.
      await node.call('SET', 'lock:a', 'another', 'PX', LONG.ttlMs);
      const waiting = locker.acquireFenced('a', { waitMs: Infinity });
      waiting.catch(() => {});
      const subscribers = async () =>
        (await node.call('CLIENT', 'LIST', 'TYPE', 'pubsub')).match(/^id=\d+/gm);
      const before = await until('a subscriber', subscribers);
      proxy.silence('subscribers');

      await until(
        'a new subscriber',
        async () => (await subscribers()).some((id) => !before.includes(id)),
        10_000,
      );
      await stage.newLocker([node]).forceRelease('a');
      expect(await (await waiting).release()).toBe(true);
    });
  },
);
