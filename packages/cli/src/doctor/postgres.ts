import { type Fence, SCHEMA_VERSION } from '#fencing-pg';
import { inTime, type OpenFence, openFence } from '../fences.ts';
import { messageOf } from '../messages.ts';
import type { FenceAddress } from '../settings/fence-list.ts';
import { error, type Finding, ok, TRIAL_KEY, warning } from './finding.ts';

/** Any role may read all of this, except that `sync_state` is null without pg_read_all_stats. */
const STATE = `select
  pg_is_in_recovery() as "isStandby",
  current_setting('transaction_read_only')::boolean as "isReadOnly",
  current_setting('synchronous_standby_names') <> '' as "waitsForStandby",
  (select count(*)::integer from pg_stat_replication) as connected,
  (select count(*)::integer from pg_stat_replication where sync_state = 'async') as "knownAsynchronous",
  (select count(*)::integer from pg_replication_slots where slot_type = 'physical') as slots`;

interface State {
  readonly isStandby: boolean;
  readonly isReadOnly: boolean;
  readonly waitsForStandby: boolean;
  readonly connected: number;
  readonly knownAsynchronous: number;
  readonly slots: number;
}

/** Checks one fence and the server that it is on. */
export async function checkPostgres(address: FenceAddress, timeoutMs: number): Promise<Finding[]> {
  try {
    const open = await openFence(address, timeoutMs);
    const { rows } = await inTime(open.pool.query<State>(STATE), timeoutMs);
    const state = rows[0] as State;
    const findings = [schemaVersion(open), await claiming(open.fence, state, timeoutMs)];
    if (!state.isStandby) findings.push(replication(state));
    return [...findings, ...(await protection(open.fence, timeoutMs))];
  } catch (cause) {
    const isReached = Object(cause).code === 'NOT_INSTALLED';
    const advice = isReached
      ? "Run the install script as the schema's owner."
      : 'Check the URL, TLS and the firewall.';
    return [error('fence', messageOf(cause), advice)];
  }
}

function schemaVersion({ version }: OpenFence): Finding {
  if (version === SCHEMA_VERSION) return ok('fence', `installed, at version ${version}`);
  const problem = `at version ${version}, but this release has version ${SCHEMA_VERSION}`;
  return error('fence', problem, 'Upgrade fenced-redlock.');
}

async function protection(fence: Fence, timeoutMs: number): Promise<Finding[]> {
  const tables = await inTime(fence.protectedTables(), timeoutMs);
  if (tables.length === 0)
    return [ok('protected', 'no table, so only writes that call the guard are fenced')];
  return tables.map(({ table, key, allowShared, outdated }) => {
    const keyText = key.map((part) => (typeof part === 'string' ? part : `<${part.column}>`)).join('');
    const text = `${table}, under the key ${keyText}${allowShared ? ', also for sharers' : ''}`;
    return outdated
      ? warning('protected', `${text}, with the slower triggers of release 0.1`, 'Call protect for it again.')
      : ok('protected', text);
  });
}

async function claiming(fence: Fence, { isStandby, isReadOnly }: State, timeoutMs: number): Promise<Finding> {
  if (isStandby)
    return error('claiming', 'a read-only standby, where no token can be claimed', 'Name the primary.');
  if (isReadOnly) {
    const advice = 'Turn default_transaction_read_only off, or name the database that takes writes.';
    return error('claiming', 'read-only, so no token can be claimed', advice);
  }
  try {
    await fence.claim({ keys: [TRIAL_KEY], value: Date.now() * 1000, owner: 'doctor' }, { timeoutMs });
  } catch (cause) {
    // Stale means that another doctor, with a clock ahead of ours, has claimed it.
    if (Object(cause).code !== 'STALE_TOKEN') {
      return error(
        'claiming',
        messageOf(cause),
        "Check the role's grants, and that a synchronous standby is not down.",
      );
    }
  }
  return ok('claiming', 'a trial claim works');
}

/** A claim raises its own `synchronous_commit`, so only the choice of standbys matters. */
function replication({ waitsForStandby, connected, knownAsynchronous, slots }: State): Finding {
  const risk = 'a failover can lose claims, and let an older token write again';
  if (waitsForStandby) {
    if (knownAsynchronous === 0) return ok('replication', 'synchronous');
    return warning(
      'replication',
      `asynchronous to some standbys: ${risk}`,
      'Fail over only to a synchronous standby.',
    );
  }
  if (connected + slots === 0) return ok('replication', 'no standby follows this server');
  return warning('replication', `asynchronous: ${risk}`, 'Name the standbys in synchronous_standby_names.');
}
