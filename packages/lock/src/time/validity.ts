/**
 * When a lease requested at `sentAt` must be taken as over, on the monotonic clock. The margin is
 * RedLock's: 1% for a node's clock running fast, and 2 ms for the resolution of expiry and timers.
 */
export const validUntil = (sentAt: number, ttlMs: number): number => sentAt + ttlMs * 0.99 - 2;

/** The shortest lease that, requested at `sentAt`, is valid until `expiry`. */
export const ttlToReach = (sentAt: number, expiry: number): number => Math.ceil((expiry - sentAt + 2) / 0.99);

/**
 * When to renew: once a third of the lease is used, which leaves time for retries after a failure.
 * A lease that was extended far keeps that pace, since a renewal is also how it learns of an adopter.
 * The time falls on a grid, so that leases taken at about the same time renew in one batch.
 */
export function nextRenewal(now: number, expiry: number, ttlMs: number): number {
  const stepMs = Math.min(ttlMs / 10, 100);
  const dueAt = Math.min(renewalDue(expiry, ttlMs), now + ttlMs / 3);
  return Math.ceil(Math.max(now + 1, dueAt) / stepMs) * stepMs;
}

export const renewalDue = (expiry: number, ttlMs: number): number => expiry - (ttlMs * 2) / 3;
