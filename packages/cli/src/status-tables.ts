import type { Holder, KeyStatus, Mode, NodeStatus } from '#lock';
import { messageOf } from './messages.ts';
import type { Row, Table } from './output.ts';

const COLUMNS = ['STATE', 'WAITERS', 'LEFT', 'TOKEN', 'OWNER', 'SINCE'];

/** In UTC, to the second. A lock of release 0.1 or of another library has no time. */
export const formatTime = (epochMs: number | null): string =>
  epochMs === null ? '-' : `${new Date(epochMs).toISOString().slice(0, -5)}Z`;

const formatLeft = (ms: number): string => `${(ms / 1000).toFixed(1)}s`;

/** One row for each holder, so a shared key has several. */
export function keyTable(statuses: readonly KeyStatus[]): Table {
  const rows = statuses.flatMap((status): Row[] => {
    const { key, state, waiters } = status;
    if (status.state !== 'held') return [[key, state, waiters]];
    return status.holders.map((holder) => [
      key,
      holdingOf(status.mode, holder),
      waiters,
      ...holderCells(holder),
    ]);
  });
  return [['KEY', ...COLUMNS], ...rows];
}

export function waitingTable({ waiting }: KeyStatus): Table {
  if (waiting.length === 0) return [];
  const rows = waiting.map(({ label, mode, callers, since }) => [label, mode, callers, formatTime(since)]);
  return [['WAITING', 'MODE', 'CALLERS', 'SINCE'], ...rows];
}

export const nodeTable = ({ nodes }: KeyStatus): Table => [['NODE', ...COLUMNS], ...nodes.map(nodeRow)];

function nodeRow(node: NodeStatus): Row {
  if (node.state === 'unknown') return [node.node, node.state, `(${messageOf(node.error)})`];
  const recovery = node.recoveringMs > 0 ? ` (recovering for ${formatLeft(node.recoveringMs)})` : '';
  return [
    node.node,
    node.state + recovery,
    node.waiters,
    ...(node.state === 'held' ? holderCells(node) : []),
  ];
}

/** `held`, `shared`, or the numbers of a semaphore's permits, as in `permit:0,1`. */
export function holdingOf(mode: Mode, { permits }: Holder): string {
  if (mode === 'exclusive') return 'held';
  return permits.length > 0 ? `permit:${permits.join(',')}` : 'shared';
}

export function ownerOf({ owner, label }: Holder): string {
  return label === null || owner.endsWith(`@${label}`) ? owner : `${owner} (adopted by ${label})`;
}

function holderCells(holder: Holder): Row {
  return [formatLeft(holder.remainingMs), holder.token ?? '-', ownerOf(holder), formatTime(holder.since)];
}
