import { createTestKit } from '@fenced-redlock/testing';
import { beforeAll, beforeEach, describe } from 'vitest';
import { until } from '../servers/index.ts';
import { PATIENT } from './kinds.ts';
import { connectedLocker, scriptCalls, useNodes } from './lockers.ts';

/** Gives each test a new kit, all on one database, and returns a function that gives the present one. */
export function useKit() {
  let db, kit;
  beforeAll(async () => {
    const owner = await createTestKit();
    // That leaves its database to the next kit.
    await owner.fence.close();
    db = owner.db;
    return owner.close;
  });
  beforeEach(async () => {
    kit = await createTestKit({ db });
    return kit.close;
  });
  return () => kit;
}

function onRedis() {
  const nodes = useNodes(3);
  return { open: (options) => connectedLocker(nodes, options), commandCount: () => scriptCalls(nodes[0]) };
}

function onKit() {
  const kit = useKit();
  return { open: async (options) => kit().createLocker({ fence: [], ...options }) };
}

/**
 * Defines the same tests for three Redis nodes and for the test kit. `newLocker` has the default options,
 * `patientLocker` outlasts a loaded machine, and only Redis has a `commandCount`.
 */
export function onEachBackend(define) {
  describe.each([
    ['on Redis', onRedis],
    ['on the test kit', onKit],
  ])('%s', (_, use) => {
    const { open, commandCount } = use();
    const patientLocker = (options = {}) => open({ ...PATIENT, ...options });
    define({ newLocker: (options = {}) => open(options), patientLocker, commandCount });
  });
}

export const untilFree = (locker, key) =>
  until(`${key} to be free on every node`, async () =>
    (await locker.inspect(key)).nodes.every(({ state }) => state === 'free'),
  );

/** A promise, and the function that resolves it. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { opened, open };
}
