import type { Fence, Locker, RedisNode } from '@fenced-redlock/lock';
import { Redis } from 'ioredis';
import { type Job, loadOurs, OURS } from './assignment.ts';
import { openPool } from './database.ts';
import { type Lock, PEERS, TTL_MS, withUsing } from './peers.ts';

export const ETCD = 'etcd3';
export const ADVISORY = 'pg_advisory_lock';

export async function openLock(job: Job, fence?: Fence): Promise<Lock> {
  const { library, options } = job;
  if (library === ETCD) return openEtcdLock(job);
  if (library === ADVISORY) return openAdvisoryLock(job);
  if (library === OURS) {
    const { acquireFenced, withFenced } = await openLocker(job, fence);
    return {
      acquire: (keys) => acquireFenced(keys.length > 1 ? keys : (keys[0] as string), options),
      using: withFenced,
    };
  }
  const peer = PEERS[library];
  if (!peer) throw new Error(`No peer is named ${library}`);
  return peer(openIoredisClients(job), job.retryMs ?? 10, options?.limit);
}

export async function openLocker(job: Job, fence?: Fence): Promise<Locker> {
  const { createLocker } = await loadOurs('lock', job);
  const locker = createLocker({
    nodes: await nodesFor(job),
    fence,
    // Two revisions share no counters.
    prefix: job.revision ? 'base:' : 'lock:',
    ...(job.reentrant && { reentrant: true }),
  });
  job.defer(locker.close);
  return locker;
}

async function nodesFor(job: Job): Promise<RedisNode[]> {
  if (!job.clients) return job.nodes;
  if (job.clients === 'ioredis') return openIoredisClients(job);
  const { createClient } = await import('redis');
  const clients = await Promise.all(job.nodes.map((url) => createClient({ url }).connect()));
  for (const client of clients) job.defer(() => client.close());
  return clients;
}

function openIoredisClients({ nodes, pipelining = false, defer }: Job): Redis[] {
  const clients = nodes.map((url) => new Redis(url, { enableAutoPipelining: pipelining }));
  for (const client of clients) defer(() => client.quit());
  return clients;
}

/** etcd at its best: all locks share one lease, so each costs two writes. The client's own `lock()` costs three. */
async function openEtcdLock({ nodes, defer }: Job): Promise<Lock> {
  const { Etcd3 } = await import('etcd3');
  const client = new Etcd3({ hosts: nodes });
  const lease = client.lease(TTL_MS / 1000);
  const leaseId = await lease.grant();
  defer(() => lease.revoke().finally(() => client.close()));
  return withUsing(async ([key = '']) => {
    const put = client.put(key).value('').lease(leaseId);
    const { succeeded } = await client.if(key, 'Create', '==', 0).then(put).commit();
    if (!succeeded) throw new Error(`${key} is held`);
    return { release: () => client.delete().key(key).exec() };
  });
}

/** An advisory lock belongs to its connection, which stays checked out until the release. */
function openAdvisoryLock(job: Job): Lock {
  const pool = openPool(job);
  const lock = { name: 'lock', text: 'select pg_advisory_lock(hashtextextended($1, 0))' };
  const unlock = { name: 'unlock', text: 'select pg_advisory_unlock(hashtextextended($1, 0))' };
  return withUsing(async (keys) => {
    const client = await pool.connect();
    await client.query({ ...lock, values: keys });
    return { release: () => client.query({ ...unlock, values: keys }).finally(() => client.release()) };
  });
}
