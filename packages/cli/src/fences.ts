import { setTimeout as sleep } from 'node:timers/promises';
import type { Pool } from 'pg';
import type { Fence } from '#fencing-pg';
import { failure } from './exit.ts';
import { messageOf } from './messages.ts';
import type { Arguments } from './settings/arguments.ts';
import { type FenceAddress, fenceAddresses } from './settings/fence-list.ts';

export interface OpenFence {
  readonly fence: Fence;
  /** Its connections, which end with the process. */
  readonly pool: Pool;
  /** The version of the installed schema. */
  readonly version: number;
}

/** Proves that the fence is there before anything relies on it. */
export async function openFence(
  { connectionString, schema }: FenceAddress,
  timeoutMs: number,
): Promise<OpenFence> {
  // Loaded here, so that a start without Postgres does not pay for them.
  const [{ default: pg }, { createFence, SCHEMA_VERSION }] = await Promise.all([
    import('pg'),
    import('#fencing-pg'),
  ]);
  const pool = new pg.Pool({ connectionString, connectionTimeoutMillis: timeoutMs });
  const fence = createFence({ pool, schema });
  const version = await inTime(fence.installedVersion(), timeoutMs);
  if (version !== null && version >= SCHEMA_VERSION) return { fence, pool, version };
  throw failure(
    'NOT_INSTALLED',
    version === null
      ? 'The fence is not installed. Apply the output of `fenced-redlock sql`, or check --schema'
      : `The fence needs migrating from version ${version} to ${SCHEMA_VERSION}. Apply the output of \`fenced-redlock sql\``,
  );
}

/** Every fence that the user named. Fails unless all of them can be used. */
export function openFences(args: Arguments): Promise<Fence[]> {
  const addresses = fenceAddresses(args);
  return Promise.all(
    addresses.map(async (address) => {
      try {
        return (await openFence(address, args.timeoutMs)).fence;
      } catch (error) {
        if (addresses.length === 1) throw error;
        throw failure(Object(error).code, `${address.name}: ${messageOf(error)}`);
      }
    }),
  );
}

/** Postgres's reply, unless it takes too long. */
export function inTime<T>(reply: Promise<T>, timeoutMs: number): Promise<T> {
  const silence = sleep(timeoutMs).then(() => {
    throw failure('FENCE_UNAVAILABLE', `No reply from Postgres for ${timeoutMs} ms`);
  });
  return Promise.race([reply, silence]);
}
