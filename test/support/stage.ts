import { createLocker } from '@fenced-redlock/lock';
import { test as plainTest } from 'vitest';
import { startNodes, startProxy } from '../servers/index.ts';
import { untilAnswering } from './lockers.ts';

/**
 * A `test` whose `stage` starts servers and lockers for that test alone, and ends them with it.
 * Unlike the fixtures that clean up through vitest's global hooks, it works in concurrent tests.
 */
export const test = plainTest.extend({
  stage: ({ onTestFinished }, use) => use(newStage(onTestFinished)),
});

function newStage(atEnd) {
  /** Stops a server when the test ends. */
  async function own(starting) {
    const server = await starting;
    atEnd(() => server.stop());
    return server;
  }

  /** A locker over servers, proxies, URLs or clients, which has made no call yet. */
  function newLocker(nodes, options = {}) {
    const locker = createLocker({ nodes: nodes.map((node) => node.url ?? node), ...options });
    atEnd(() => locker.close());
    return locker;
  }

  return {
    atEnd,
    own,
    newLocker,
    nodes: async (count, options?) => Promise.all((await startNodes(count, options)).map(own)),
    proxies: (servers) => Promise.all(servers.map(({ url }) => own(startProxy(url)))),

    /** A locker that has reached all of its nodes and has held a lock on them. */
    async runningLocker(nodes, options = {}) {
      const locker = newLocker(nodes, options);
      await untilAnswering(locker, nodes.length);
      await locker.withFenced('{a}warm-up', { waitMs: 30_000 }, () => {});
      return locker;
    },
  };
}
