/** Milliseconds on the system's monotonic clock. Unlike `performance.now()`, it is the same in every process. */
export const monotonicMs = (): number => Number(process.hrtime.bigint() / 1_000_000n);
