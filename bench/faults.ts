// npx -y pnpm bench:faults [ID-PREFIX...]
// How much sick nodes and a vanished waiter slow a caller down.
import { createLocker, type Locker } from '@fenced-redlock/lock';
import { startProxy, stopAll, until } from '../test/servers/index.ts';
import { runChecks } from './checks.ts';
import { count, times } from './format.ts';
import { quantile, timeMs } from './measure.ts';

const ROUNDS = 3;
const CYCLES = 1000;
/** Long enough for the cycles that are timed during a recovery, and shorter than the default to save waiting. */
const RECOVERY_MS = 3000;

const untilAllNodes = (locker: Locker, state: 'answer' | 'have recovered') =>
  until(`all nodes to ${state}`, async () => {
    const { nodes } = await locker.inspect('probe');
    return nodes.every((node) => node.state === 'free' && (state === 'answer' || node.recoveringMs === 0));
  });

async function cycleTimesMs(locker: Locker): Promise<number[]> {
  const timesMs: number[] = [];
  for (let i = 0; i < CYCLES; i++) {
    const cycle = async () => {
      const token = await locker.acquireFenced(`order:${i}`);
      await token.extend();
      await token.release();
    };
    timesMs.push(await timeMs(cycle));
  }
  return timesMs;
}

/** From the release until the second in line has the key, the first having just fallen silent. */
async function heldUpMs(locker: Locker, urls: string[], key: string): Promise<number> {
  const proxies = await Promise.all(urls.map((url) => startProxy(url)));
  const untilWaiters = (waiters: number) =>
    until('waiters', async () => (await locker.inspect(key)).waiters === waiters);
  const holder = await locker.acquireFenced(key);
  await using first = createLocker({ nodes: proxies.map(({ url }) => url) });
  first.acquireFenced(key).catch(() => {});
  await untilWaiters(1);
  const second = locker.acquireFenced(key);
  await untilWaiters(2);
  for (const proxy of proxies) proxy.stall();
  const waitedMs = await timeMs(() => holder.release().then(() => second));
  await (await second).release();
  await stopAll(proxies);
  return waitedMs;
}

await runChecks({
  async minority({ nodes, urls, report }) {
    await using locker = createLocker({ nodes: urls, recoveryMs: RECOVERY_MS, ttlMs: RECOVERY_MS });
    const minority = nodes.slice(0, 2);
    const healthy: number[] = [];
    const sick = { silent: [] as number[], dead: [] as number[], recovering: [] as number[] };
    await cycleTimesMs(locker);
    for (let round = 0; round < ROUNDS; round++) {
      await untilAllNodes(locker, 'have recovered');
      healthy.push(...(await cycleTimesMs(locker)));
      await Promise.all(minority.map((node) => node.freeze()));
      sick.silent.push(...(await cycleTimesMs(locker)));
      await Promise.all(minority.map((node) => node.kill()));
      sick.dead.push(...(await cycleTimesMs(locker)));
      await Promise.all(minority.map((node) => node.restart()));
      await untilAllNodes(locker, 'answer');
      sick.recovering.push(...(await cycleTimesMs(locker)));
    }
    for (const [state, timesMs] of Object.entries(sick)) {
      const ratio = (fraction: number) => times(quantile(timesMs, fraction) / quantile(healthy, fraction));
      report(
        `Acquire, extend and release with two of five nodes ${state}`,
        `${ratio(0.5)} the healthy p50, and ${ratio(0.99)} the p99`,
      );
    }
  },

  async waiter({ urls, report }) {
    await using locker = createLocker({ nodes: urls });
    const heldUp: number[] = [];
    for (let round = 0; round < ROUNDS; round++) heldUp.push(await heldUpMs(locker, urls, `line:${round}`));
    report(
      'A first waiter that falls silent',
      `Holds up the line for at most ${count(Math.max(...heldUp))} ms`,
    );
  },
});
