import type { Redis } from 'ioredis';
import { messageOf } from '../messages.ts';
import type { Nodes } from '../redis/nodes.ts';
import type { NodeAddress } from '../settings/node-list.ts';
import { about, error, type Finding, ok, TRIAL_KEY, warning } from './finding.ts';
import { checkServer, unreachable } from './server.ts';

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
async function tryLocking(nodes: Nodes, node: NodeAddress): Promise<Finding> {
  try {
    // Busy means that another doctor has just locked it.
    await (await nodes.locker({}, [node]).tryAcquireFenced(TRIAL_KEY))?.release();
    return ok('locking', 'a trial lock works');
  } catch (cause) {
    const { failures, code } = Object(cause);
    const advice =
      code === 'INVALID_ARGUMENT'
        ? 'Correct the list of nodes.'
        : "Check the user's ACL rules against the manual, and that the server takes writes.";
    return error('locking', messageOf(failures?.[0]?.cause ?? cause), advice);
  }
}

export async function checkVotes(nodes: Nodes): Promise<Finding> {
  try {
    const { nodes: votes } = await nodes.locker().inspect(TRIAL_KEY);
    const answering = votes.filter(({ state }) => state !== 'unknown').length;
    const spare = answering - (Math.floor(votes.length / 2) + 1);
    const count = `${answering} of ${votes.length} answer`;
    if (spare < 0) return error('votes', `${count}, which is no majority`, 'Bring the others back.');
    if (spare > 0) return ok('votes', `${count}, and ${spare} may fail`);
    return warning('votes', `${count}, and none may fail`, 'Keep three or five independent nodes running.');
  } catch (cause) {
    return error('votes', messageOf(cause), 'List each server, Sentinel group or Cluster once.');
  }
}
