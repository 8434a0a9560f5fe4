import type { Execute } from '../command.ts';
import { about, warning } from '../doctor/finding.ts';
import { checkNode, checkTogether } from '../doctor/nodes.ts';
import { EXIT } from '../exit.ts';
import { Nodes } from '../redis/nodes.ts';
import { type FenceAddress, fenceAddresses } from '../settings/fence-list.ts';

export const execute: Execute = async (args, output) => {
  await using nodes = new Nodes(args);
  const fences = fenceAddresses(args);
  const groups = await Promise.all([
    ...nodes.list.map((node) => checkNode(nodes, node)),
    checkTogether(nodes),
    checkFences(fences, args.timeoutMs),
  ]);

  const findings = groups.flat();
  const healthy = findings.every(({ level }) => level !== 'error');
  const rows = findings.flatMap(({ level, subject, check, message, advice }) => [
    [level, subject, check, message],
    ...(advice ? [['', '', '', `-> ${advice}`]] : []),
  ]);
  output.result({ healthy, findings }, rows);
  return healthy ? EXIT.ok : EXIT.failed;
};

async function checkFences(fences: readonly FenceAddress[], timeoutMs: number) {
  if (fences.length === 0) return about('postgres', [warning('fence', 'not checked', 'Pass --postgres.')]);
  const { checkPostgres } = await import('../doctor/postgres.ts');
  const groups = fences.map(async (fence) => about(fence.name, await checkPostgres(fence, timeoutMs)));
  return (await Promise.all(groups)).flat();
}
