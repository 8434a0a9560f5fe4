import { type Stoppable, stopAll, stoppable, untilReady } from '../test/servers/host.ts';
import { localHost } from '../test/servers/local-host.ts';
import { HOST, reservePort } from '../test/servers/ports.ts';
import { etcdProgram } from '../test/servers/programs.ts';

const urlOf = (port: number) => `http://${HOST}:${port}`;

async function isLeader(port: number): Promise<boolean> {
  const response = await fetch(`${urlOf(port)}/v3/maintenance/status`, { method: 'POST', body: '{}' });
  const { header, leader } = (await response.json()) as { header: { member_id: string }; leader?: string };
  if (!leader) throw new Error('No leader has been elected yet');
  return leader === header.member_id;
}

/** Starts three members. Its URL is the leader's, which saves a client the hop from a follower. */
export async function startEtcd(): Promise<Stoppable & { url: string }> {
  const program = await etcdProgram();
  const peers = await Promise.all([reservePort(), reservePort(), reservePort()]);
  const cluster = peers.map(({ port }) => `member-${port}=${urlOf(port)}`).join(',');

  async function startMember(peer: (typeof peers)[number]) {
    const host = await localHost(program, (port) => [
      `--name=member-${peer.port}`,
      `--initial-cluster=${cluster}`,
      `--listen-peer-urls=${urlOf(peer.port)}`,
      `--initial-advertise-peer-urls=${urlOf(peer.port)}`,
      `--listen-client-urls=${urlOf(port)}`,
      `--advertise-client-urls=${urlOf(port)}`,
    ]);
    await host.start();
    await untilReady('etcd', host, () => isLeader(host.port));
    const member = { url: urlOf(host.port), leads: await isLeader(host.port) };
    return stoppable(member, () => host.remove().finally(peer.release));
  }

  const members = await Promise.all(peers.map(startMember));
  const leader = members.find(({ leads }) => leads);
  if (!leader) throw new Error('etcd changed its leader while it started');
  return stoppable({ url: leader.url }, () => stopAll(members));
}
