/** What every connection that this library opens has, whatever it was copied from. */
export const OWN_OPTIONS = {
  disconnectTimeout: 100,
  // The ready check needs INFO, which a minimal ACL user lacks.
  enableReadyCheck: false,
  // If the connection closes during CLIENT SETINFO, ioredis 5 calls itself ready and never reconnects.
  disableClientInfo: true,
};

/** A connection that has lasted this long counts as having worked. */
const SETTLED_MS = 1000;

/** The options of a connection that carries a locker's calls. */
export function lockerOptions(nowMs: () => number): object {
  // Counted here: ioredis 5 resets its count on connecting, even if the password is then refused.
  let failures = 0;
  let failedAt = -Infinity;
  return {
    ...OWN_OPTIONS,
    lazyConnect: false,
    enableOfflineQueue: true,
    // Calls fail with their connection instead of being sent again long afterwards.
    maxRetriesPerRequest: 0,
    // ioredis 5 leaves a rejection unhandled when its own resubscription fails.
    autoResubscribe: false,
    retryStrategy() {
      failures = nowMs() - failedAt > SETTLED_MS ? 0 : failures + 1;
      failedAt = nowMs();
      return Math.min(failures * 25, 250);
    },
  };
}
