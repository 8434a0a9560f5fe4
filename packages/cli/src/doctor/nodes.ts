import { subscribe } from 'node:diagnostics_channel';
import type { Redis } from 'ioredis';
import type { NodeStatus } from '#lock';
import { majorityOf, type NodeAddress } from '#lock/internal';
import { describeMismatch, messageOf, type NodeMismatch } from '../messages.ts';
import type { Nodes } from '../redis/nodes.ts';
import { about, error, type Finding, ok, TRIAL_KEY, warning } from './finding.ts';
import { checkServer, unreachable } from './server.ts';

/** Checks one node, and each server behind it. */
export async function checkNode(nodes: Nodes, node: NodeAddress) {
  const { host } = node.url;
  let servers: Redis[];
  try {
    servers = await nodes.servers(node);
  } catch (cause) {
    return about(host, [unreachable(cause)]);
  }
  const findings = about(host, [await tryLocking(nodes, node)]);
  for (const server of servers) {
    const subject = servers.length > 1 ? `${server.options.host}:${server.options.port}` : host;
    findings.push(...about(subject, await checkServer(server)));
  }
  return findings;
}

/** Finds what no setting shows: a missing ACL rule, a full memory, a read-only server. */
async function tryLocking(nodes: Nodes, { url }: NodeAddress): Promise<Finding> {
  try {
    // Under the application's own prefix, a locker with this one node would look misconfigured to the others,
    // and would take a node that has restarted empty for a new one, which needs no recovery.
    const locker = nodes.locker({ nodes: [url.href], prefix: `${nodes.prefix}${TRIAL_KEY}:`, recoveryMs: 0 });
    // Busy means that another doctor has just locked it.
    await (await locker.tryAcquireFenced('trial'))?.release();
    return ok('locking', 'a trial lock works');
  } catch (thrown) {
    const problem = messageOf(Object(thrown).failures?.[0]?.cause ?? thrown);
    return error('locking', problem, adviceOnLocking(Object(thrown).code, problem));
  }
}

/** Redis gives a script's errors no code but their text. */
function adviceOnLocking(code: unknown, problem: string): string {
  if (code === 'INVALID_ARGUMENT') return 'Correct the list of nodes.';
  if (/NOPERM|ACL|can't (run|access)/.test(problem)) return "Check the user's ACL rules against the manual.";
  return 'Check that the server answers, runs Lua scripts and takes writes.';
}

/** Checks the nodes as the application's lockers see them. */
export async function checkTogether(nodes: Nodes) {
  const mismatches: Finding[] = [];
  subscribe('fenced-redlock:node-mismatch', (message) => {
    mismatches.push(
      error('lists', describeMismatch(message as NodeMismatch), 'Give every locker the same nodes.'),
    );
  });
  try {
    const status = await nodes.locker().inspect(TRIAL_KEY);
    const lists = mismatches.length > 0 ? mismatches : [ok('lists', 'no locker was seen with other nodes')];
    return [
      ...status.nodes.flatMap((node) => about(node.node, recovery(node))),
      ...about('nodes', [votes(status.nodes), ...lists]),
    ];
  } catch (cause) {
    return about('nodes', [
      error('votes', messageOf(cause), 'List each server, Sentinel group or Cluster once.'),
    ]);
  }
}

function recovery(node: NodeStatus): Finding[] {
  if (node.state === 'unknown') return [];
  const findings: Finding[] = [];
  if (node.recoveringMs > 0) {
    const problem = `it has lost its locks, and grants no new one for ${Math.ceil(node.recoveringMs / 1000)}s more`;
    findings.push(
      warning('recovery', problem, 'Wait. If you did not restart or flush it, find out what did.'),
    );
  }
  findings.push(
    node.detectsRestarts
      ? ok('restarts', 'are detected')
      : warning('restarts', 'a restart from a snapshot, or a failover, cannot be detected', 'Allow +info.'),
  );
  return findings;
}

function votes(nodes: readonly NodeStatus[]): Finding {
  const answering = nodes.filter(({ state }) => state !== 'unknown').length;
  const spare = answering - majorityOf(nodes.length);
  const count = `${answering} of ${nodes.length} answer`;
  if (spare < 0) return error('votes', `${count}, which is no majority`, 'Bring the others back.');
  if (spare > 0) return ok('votes', `${count}, and ${spare} may fail`);
  return warning('votes', `${count}, and none may fail`, 'Keep three or five independent nodes running.');
}
