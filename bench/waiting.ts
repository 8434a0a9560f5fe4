// npx -y pnpm bench:waiting [ID-PREFIX...]
// What waiting costs, and what it does to those who do not wait. Needs --expose-gc.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { createLocker, type LockError, type Locker } from '@fenced-redlock/lock';
import { until } from '../test/servers/index.ts';
import { runChecks } from './checks.ts';
import { count, ms, times } from './format.ts';
import { heapBytes, inTurns, median, range, rate, timeMs } from './measure.ts';

/** Outlasts every check, so that the holder sends nothing meanwhile. */
const LONG_MS = 600_000;

async function holdKeys(locker: Locker, total: number) {
  const releases: (() => Promise<unknown>)[] = [];
  await rate(total, 1000, async (n) => {
    const token = await locker.acquireFenced(`awaited:${n}`, { ttlMs: LONG_MS });
    releases[n] = () => token.release();
  });
  return releases;
}

const untilAwaited = (locker: Locker, key: string) =>
  until(`a waiter for ${key}`, async () => (await locker.inspect(key)).waiters > 0);

/** How many times one caller gets through `cycle` in a quarter of a second, as a rate. */
async function cyclesPerSecond(cycle: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  let cycles = 0;
  for (; performance.now() - startedAt < 250; cycles++) await cycle();
  return (cycles * 1000) / (performance.now() - startedAt);
}

await runChecks({
  async crowd({ urls, report }) {
    const [total, leases, waitMs] = [50_000, 1000, 12_000];
    await using holder = createLocker({ nodes: urls });
    await using locker = createLocker({ nodes: urls });
    const releases = await holdKeys(holder, total);
    const renewing = await Promise.all(
      range(leases).map((n) => locker.acquireFenced(`unrelated:${n}`, { ttlMs: 5000, autoExtend: true })),
    );

    const outcomes = new Map<string, number>();
    let latestMs = 0;
    async function wait(n: number) {
      const askedAt = performance.now();
      const outcome = await locker.acquireFenced(`awaited:${n}`, { waitMs, ttlMs: LONG_MS }).then(
        () => 'the lock',
        (error: LockError) => `\`${error.code}\``,
      );
      outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
      latestMs = Math.max(latestMs, performance.now() - askedAt - waitMs);
    }

    const before = heapBytes();
    const waits = range(total).map(wait);
    await sleep(waitMs / 2);
    const bytes = (heapBytes() - before) / total;
    await Promise.all(releases.filter((_, n) => n % 10 === 0).map((release) => release()));
    await Promise.all(waits);

    const ends = [...outcomes].map(([outcome, waiters]) => `${count(waiters)} in ${outcome}`).join(', ');
    const lost = renewing.filter(({ signal }) => signal.aborted).length;
    report(
      `${count(total)} keys awaited at once for ${waitMs / 1000} s, and a tenth released half-way`,
      `The waits end: ${ends}; the last ${count(latestMs)} ms after its \`waitMs\``,
    );
    report('Heap for each of those waits', `${count(bytes)} bytes`);
    report(`${count(leases)} renewing leases of 5 s on the same locker`, `${lost} lost`);
  },

  async idle({ urls, info, report }) {
    const [total, spanMs] = [10_000, 5000];
    await using holder = createLocker({ nodes: urls });
    await using locker = createLocker({ nodes: urls });
    await holdKeys(holder, total);
    let ended = 0;
    for (const n of range(total))
      locker.acquireFenced(`awaited:${n}`, { waitMs: Infinity }).catch(() => ended++);
    await untilAwaited(holder, `awaited:${total - 1}`);
    await sleep(1000);

    const nodeCpuMs = async () =>
      1000 * (Number(await info('cpu', 'used_cpu_user')) + Number(await info('cpu', 'used_cpu_sys')));
    const [nodeBefore, clientBefore] = [await nodeCpuMs(), process.cpuUsage()];
    await sleep(spanMs);
    const { user, system } = process.cpuUsage(clientBefore);
    const share = (cpuMs: number) => `${((cpuMs * 100) / spanMs).toFixed(1)}%`;
    if (ended > 0) throw new Error(`${ended} waits ended early`);
    report(
      `${count(total)} awaited keys that stay held`,
      `${share((await nodeCpuMs()) - nodeBefore)} of a core on a node, and ${share((user + system) / 1000)} in the client`,
    );
  },

  async sharers({ urls, report }) {
    await using locker = createLocker({ nodes: urls, ttlMs: LONG_MS });
    for (const [name, options] of [
      ['sharers', { mode: 'shared' }],
      ['permit holders', { limit: 1000 }],
    ] as const) {
      /** The time of one more holder's coming and going, which brings the key to `total`. */
      async function cycleMsAmong(total: number) {
        const acquire = () => locker.acquireFenced(`${name}:${total}`, options);
        await rate(total - 1, 10, acquire);
        return async () => 1000 / (await cyclesPerSecond(async () => (await acquire()).release()));
      }
      const [fewMs, manyMs] = await inTurns(5, await cycleMsAmong(10), await cycleMsAmong(1000));
      report(
        `Acquire and release as one of 1,000 ${name} of a key, against one of 10`,
        `${times(manyMs / fewMs)} the time (${ms(manyMs)} ms against ${ms(fewMs)} ms)`,
      );
    }
  },

  async nesting({ urls, report }) {
    await using nester = createLocker({ nodes: urls });
    await using rival = createLocker({ nodes: urls });
    const nest = () => nester.withFenced('a', () => nester.withFenced('b', () => sleep(1)));
    const rivalRates: number[] = [];
    async function besideRival() {
      const [nested, both] = await Promise.all([
        cyclesPerSecond(nest),
        cyclesPerSecond(() => rival.withFenced(['a', 'b'], () => {})),
      ]);
      rivalRates.push(both);
      return nested;
    }
    const [alone, beside] = await inTurns(5, () => cyclesPerSecond(nest), besideRival);
    report(
      'A caller that locks `a`, then `b`, and holds both for 1 ms, beside one that locks both at once',
      `${times(beside / alone)} its cycles alone (${count(beside)} against ${count(alone)} a second); the other makes ${count(median(rivalRates))}`,
    );
  },

  async force({ urls, report }) {
    await using holder = createLocker({ nodes: urls, ttlMs: 60_000 });
    await using operator = createLocker({ nodes: urls });
    const delaysMs: number[] = [];
    for (const n of range(10)) {
      const { signal } = await holder.acquireFenced(`stuck:${n}`);
      await sleep(50);
      const [delayMs] = await Promise.all([
        timeMs(() => once(signal, 'abort')),
        operator.forceRelease(`stuck:${n}`),
      ]);
      delaysMs.push(delayMs);
    }
    report(
      "From the call of `forceRelease` until the holder's signal aborts",
      `${ms(median(delaysMs))} ms as a rule, and ${ms(Math.max(...delaysMs))} ms at most`,
    );
  },
});
