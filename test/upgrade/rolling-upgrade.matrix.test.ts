import { createFence } from '@fenced-redlock/fencing-pg';
import { expect, onTestFinished, test } from 'vitest';
import { CHECKS_WITH_HOLDERS, check } from '../chaos/checker.ts';
import { freezeUntilSuperseded } from '../chaos/faults.ts';
import { nowMs } from '../chaos/history.ts';
import { Round, untilProgress, withDatabase } from '../chaos/round.ts';
import { LEASE_MS, startServers, stopServers } from '../chaos/stage.ts';
import { ALL_WORKLOADS, EXCLUSIVE_WORKLOADS } from '../chaos/workloads.ts';
import { until } from '../servers/index.ts';
import { unpackRelease } from './release-0.1.ts';

/** Old processes elect nobody, so none of them would overtake a frozen leader. */
const NEW_WORKLOADS = ALL_WORKLOADS.filter((name) => name !== 'leader');

/** A turn's id has the number of its worker's process, and each worker's first process is the old one. */
const isOld = ({ id }) => id.split('.')[2] === '1';

test('a rolling upgrade from 0.1 keeps holders apart, tokens rising and every write', {
  timeout: 180_000,
}, async () => {
  const [release, servers] = await Promise.all([unpackRelease(), startServers()]);
  onTestFinished(() => Promise.all([release.remove(), stopServers(servers)]));
  const old = await import(release.entries.fence);
  await withDatabase(servers, (pool) => old.createFence({ pool }).install());

  const round = new Round(servers, 1, {
    seed: 'upgrade',
    fenced: true,
    lockerOptions: { ttlMs: LEASE_MS },
    workloads: EXCLUSIVE_WORKLOADS,
    release: release.entries,
  });

  const history = await round.run(async (stage) => {
    const { clients, recording } = stage;
    const turnsSince = (ms) => [...recording.turns.values()].filter(({ askedMs }) => askedMs > ms);

    async function replace(client) {
      await client.kill();
      client.input = { ...client.input, workloads: NEW_WORKLOADS, release: undefined };
      await client.start();
      const startMs = nowMs();
      await untilProgress(stage, startMs);
      return startMs;
    }

    /** Makes sure that the two releases have met on a key, also where the new one only shares it. */
    function untilBothUseOneKey(sinceMs) {
      return until('old and new turns on one tenant', () => {
        const written = turnsSince(sinceMs).filter(
          ({ keys, outcome }) => keys[0] === 'tenant:0' && outcome === 'acknowledged',
        );
        const count = (isWanted) => written.filter(isWanted).length;
        const workloads = ['rebuild', 'share', 'permit'];
        return (
          count(isOld) >= 5 &&
          workloads.every((name) => count((turn) => !isOld(turn) && turn.workload === name) >= 2)
        );
      });
    }

    /** A frozen sharer may be overtaken by sharers alone, and is then rightly not refused. */
    async function freezeUntilRefused(client, wasOld) {
      const isRefused = (turn) => turn.outcome === 'stale' && isOld(turn) === wasOld;
      const startMs = nowMs() - LEASE_MS;
      do await freezeUntilSuperseded(client, recording, LEASE_MS);
      while (!turnsSince(startMs).some(isRefused));
    }

    // The schema goes first, while only old processes run.
    await withDatabase(servers, (pool) => createFence({ pool }).install());
    await untilProgress(stage, nowMs());

    const [first, second, third, last] = clients;
    await replace(first);
    // The only new process is overtaken by old ones, and further down the only old one by new ones.
    await freezeUntilRefused(first, false);
    await untilBothUseOneKey(await replace(second));
    await replace(third);
    await freezeUntilRefused(last, true);
    await replace(last);
  });

  const violations = Object.entries(check(history, CHECKS_WITH_HOLDERS)).filter(
    ([, found]) => found.length > 0,
  );
  expect(Object.fromEntries(violations)).toEqual({});
  const refused = history.turns.filter(({ outcome }) => outcome === 'stale');
  expect(refused.some(isOld), 'an old process was refused').toBe(true);
  expect(
    refused.some((turn) => !isOld(turn)),
    'a new process was refused',
  ).toBe(true);
});
