import type { Redis } from 'ioredis';
import { messageOf } from '../messages.ts';
import { error, type Finding, ok, warning } from './finding.ts';

const MAX_CLOCK_OFFSET_MS = 1000;
const CHANNEL = 'fenced-redlock:doctor';

type Info = Record<string, string | undefined>;

export const unreachable = (cause: unknown): Finding =>
  error('reachable', messageOf(cause), 'Check the address, the password, TLS and the firewall.');

/** Checks one server's settings. Hosted Redis often blocks CONFIG, so INFO answers all that it can. */
export async function checkServer(server: Redis): Promise<Finding[]> {
  try {
    await server.ping();
  } catch (cause) {
    // A refusal is a sign of life too.
    if (Object(cause).name !== 'ReplyError') return [unreachable(cause)];
  }
  return [...(await settings(server)), await clock(server), await channels(server)];
}

async function settings(server: Redis): Promise<Finding[]> {
  try {
    const info: Info = Object.fromEntries((await server.info()).split('\r\n').map((line) => line.split(':')));
    return [role(info), eviction(info), await persistence(info, server)];
  } catch (cause) {
    const problem = `role, eviction and persistence are unknown: ${messageOf(cause)}`;
    return [warning('settings', problem, 'Run doctor as a user with +info.')];
  }
}

function role({ role, master_host, master_port, sentinel_masters }: Info): Finding {
  if (sentinel_masters)
    return error('role', 'a Sentinel', 'Name its group, as redis+sentinel://host:26379/name.');
  if (role !== 'slave') return ok('role', 'a master');
  return error(
    'role',
    `a replica of ${master_host}:${master_port}`,
    'List only independent masters. A replica is no vote.',
  );
}

function eviction({ maxmemory, maxmemory_policy: policy = 'an unknown policy' }: Info): Finding {
  if (policy === 'noeviction') return ok('eviction', policy);
  if (maxmemory === '0') return ok('eviction', `${policy}, but with no memory limit`);
  return warning('eviction', `${policy} can evict held locks`, 'Set maxmemory-policy to noeviction.');
}

async function persistence({ aof_enabled }: Info, server: Redis): Promise<Finding> {
  // Lockers wait out a restart that they detect, so this is a second line of defence.
  const advice =
    'With appendonly yes and appendfsync always, locks also survive a restart that is not detected.';
  if (aof_enabled !== '1') return warning('persistence', 'a restart forgets held locks', advice);
  const fsync = await server.config('GET', 'appendfsync').then(
    (reply) => Object.values(reply as object).at(-1),
    () => 'unknown, as CONFIG is blocked',
  );
  if (fsync === 'always') return ok('persistence', 'appendfsync is always');
  return warning('persistence', `a power cut may lose held locks: appendfsync is ${fsync}`, advice);
}

async function clock(server: Redis): Promise<Finding> {
  const sentAt = Date.now();
  const time = await server.time().catch(messageOf);
  if (typeof time === 'string') return warning('clock', `unknown: ${time}`, 'Allow +time.');
  // The server read its clock at some moment during the round trip.
  const nodeMs = Number(time[0]) * 1000 + Number(time[1]) / 1000;
  const offsetMs = Math.round(nodeMs - Math.min(Math.max(nodeMs, sentAt), Date.now()));
  if (Math.abs(offsetMs) <= MAX_CLOCK_OFFSET_MS) return ok('clock', 'agrees with this machine');
  const problem = `${Math.abs(offsetMs)} ms ${offsetMs > 0 ? 'ahead of' : 'behind'} this machine`;
  return warning(
    'clock',
    problem,
    'Run NTP on both, and let it slew: a clock that jumps forward ends leases early.',
  );
}

/** Comes last, as a subscribed connection may take no other command. */
async function channels(server: Redis): Promise<Finding> {
  try {
    await server.publish(CHANNEL, '');
    await server.subscribe(CHANNEL);
    return ok('channels', 'waiters can be woken');
  } catch (cause) {
    return warning(
      'channels',
      `waiters must poll: ${messageOf(cause)}`,
      'Allow &fenced-redlock:* +publish +subscribe.',
    );
  }
}
