/** How many of the calls resolved, counted as `answered`, and how many rejected with each code. */
export async function tally(calls: Promise<unknown>[]) {
  const counts: Record<string, number> = {};
  for (const outcome of await Promise.allSettled(calls)) {
    const name = outcome.status === 'fulfilled' ? 'answered' : outcome.reason.code;
    counts[name] = (counts[name] ?? 0) + 1;
  }
  return counts;
}
