import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { test } from '../../../test/support/stage.ts';

/** The nodes that a list such as 'ABD' names. */
const pick = (nodes, list) => [...list].map((letter) => nodes['ABCDE'.indexOf(letter)]);

/** Three processes that take turns at one key, and can be deployed one by one with another list of nodes. */
function startFleet(stage, nodes, firstList) {
  const problems = [];
  let inside = 0;
  let lastToken = 0;

  function startProcess(list) {
    const locker = stage.newLocker(pick(nodes, list), {
      recoveryMs: 1000,
      timeoutMs: 10_000,
      waitMs: 30_000,
    });
    const state = { turns: 0, isStopping: false };
    async function section({ value }) {
      if (++inside > 1) problems.push(`two holders, one on ${list}`);
      if (value <= lastToken) problems.push(`a token fell on ${list}`);
      lastToken = value;
      await sleep(3);
      inside--;
    }
    async function run() {
      for (; !state.isStopping; state.turns++) await locker.withFenced('a', section);
      await locker.close();
    }
    const ended = run().catch((error) => problems.push(error));
    function stop() {
      state.isStopping = true;
      return ended;
    }
    return { state, stop };
  }

  const processes = [0, 1, 2].map(() => startProcess(firstList));
  async function untilEachHadTurns() {
    const goals = processes.map(({ state }) => state.turns + 3);
    await until(
      'every process to get turns',
      () => problems.length > 0 || processes.every(({ state }, i) => state.turns >= goals[i]),
    );
    expect(problems).toEqual([]);
  }
  return {
    untilEachHadTurns,
    async rollOut(list) {
      for (const [i, old] of processes.entries()) {
        await old.stop();
        processes[i] = startProcess(list);
        await untilEachHadTurns();
      }
    },
    async stop() {
      await Promise.all(processes.map(({ stop }) => stop()));
      expect(problems).toEqual([]);
    },
  };
}

describe.concurrent('under load, there is one holder at a time and no call fails', () => {
  test('when each rollout adds or removes one node', async ({ stage }) => {
    const fleet = startFleet(stage, await stage.nodes(5), 'A');
    await fleet.untilEachHadTurns();
    for (const list of ['AB', 'ABC', 'ABCD', 'ABCDE', 'BCDE', 'CDE']) await fleet.rollOut(list);
    await fleet.stop();
  });

  test('when a node is stopped before it is swapped', async ({ stage }) => {
    const nodes = await stage.nodes(4);
    const fleet = startFleet(stage, nodes, 'ABC');
    await fleet.untilEachHadTurns();
    await nodes[2].kill();
    await fleet.rollOut('ABD');
    await fleet.stop();
  });
});

describe.concurrent('lockers that share a node', () => {
  /** The mismatches that name a label of this test. */
  function listen(stage, labels) {
    const heard = [];
    const onMessage = (message) => labels.includes(message.label) && heard.push(message);
    subscribe('fenced-redlock:node-mismatch', onMessage);
    stage.atEnd(() => void unsubscribe('fenced-redlock:node-mismatch', onMessage));
    return heard;
  }

  const addresses = (servers) => servers.map(({ port }) => expect.stringContaining(`:${port}`));
  const start = (stage, servers, label) => stage.runningLocker(servers, { label, recoveryMs: 1000 });

  test.for([
    ['A', 'ABC'],
    ['ABC', 'ABD'],
    ['ABC', 'ABCDE'],
  ])('report that lists %s and %s can both hold a key', async ([first, second], { stage, task }) => {
    const nodes = await stage.nodes(5);
    const [theirs, ours] = [pick(nodes, first), pick(nodes, second)];
    const label = `first of ${task.id}`;
    const heard = listen(stage, [label]);
    await start(stage, theirs, label);
    await start(stage, ours, 'second');

    const message = await until('a report', () => heard[0], 10_000);
    expect(message).toEqual({
      ours: expect.arrayContaining(addresses(ours)),
      theirs: expect.arrayContaining(addresses(theirs)),
      label,
    });
    expect([message.ours.length, message.theirs.length]).toEqual([ours.length, theirs.length]);
  });

  test.for(['one more node', 'other addresses, in another order'])(
    'report nothing of a list with %s',
    async (difference, { stage, task }) => {
      const nodes = await stage.nodes(4);
      const three = pick(nodes, 'ABC');
      const other = difference === 'one more node' ? nodes : (await stage.proxies(three)).reverse();
      const labels = [`first of ${task.id}`, `second of ${task.id}`];
      const heard = listen(stage, labels);
      await start(stage, three, labels[0]);
      await start(stage, other, labels[1]);

      // A locker on one node is unsafe beside both. Once it has said so, they have had their chance too.
      await start(stage, pick(nodes, 'A'), 'unsafe');
      await until('a report', () => heard.some(({ ours }) => ours.length === 1), 10_000);
      expect(heard.filter(({ ours }) => ours.length > 1)).toEqual([]);
    },
  );
});
