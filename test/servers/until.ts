import { setTimeout as sleep } from 'node:timers/promises';

/**
 * Polls until `probe` gives something truthy, and returns it. A probe that throws means "not yet".
 * It gives up before the test's own timeout does, so that the failure says what was awaited.
 */
export async function until<T>(what: string, probe: () => T | Promise<T>, timeoutMs = 45_000) {
  const deadline = performance.now() + timeoutMs;
  let cause: unknown;
  while (performance.now() < deadline) {
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
    await sleep(15);
  }
  throw new Error(`Waited ${timeoutMs} ms for ${what}`, { cause });
}
