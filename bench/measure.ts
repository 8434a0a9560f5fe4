export function quantile(values: number[], fraction: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * fraction))] as number;
}

export const median = (values: number[]): number => quantile(values, 0.5);

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** Runs `total` operations from `callers` callers, and returns how many ran a second. */
export async function rate(total: number, callers: number, operation: (serial: number) => Promise<unknown>) {
  let next = 0;
  const call = async () => {
    while (next < total) await operation(next++);
  };
  return (total * 1000) / (await timeMs(() => Promise.all(range(callers).map(call))));
}

type Measure = () => Promise<number>;

/** The medians of two measures. They take turns, so that a busy moment slows both, and the first turn is a warm-up. */
export async function inTurns(rounds: number, first: Measure, second: Measure): Promise<[number, number]> {
  const [firsts, seconds]: [number[], number[]] = [[], []];
  for (let round = 0; round <= rounds; round++) {
    firsts.push(await first());
    seconds.push(await second());
  }
  return [median(firsts.slice(1)), median(seconds.slice(1))];
}

export function heapBytes(): number {
  if (!globalThis.gc) throw new Error('Run Node with --expose-gc');
  globalThis.gc();
  return process.memoryUsage().heapUsed;
}
