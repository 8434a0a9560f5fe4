import { createHash } from 'node:crypto';
import type { Admission, NodeReport } from '../store/node-store.ts';
import { newLockerId } from '../values/owner.ts';

/**
 * What each node keeps, with no TTL, so that lockers can tell when it has forgotten its locks. It is stored
 * as JSON and changed only by compare-and-set. Fields that a later release adds are kept.
 */
export interface Mark {
  /** New each time that the node is found to have forgotten. */
  readonly id: string;
  /**
   * - `blank`: it had no mark. Either it is new or it has forgotten, so it recovers unless it is founded.
   * - `founded`: all nodes were blank together, so nothing was forgotten that anyone could know of.
   * - `forgot`: it is known to have forgotten.
   */
  readonly state: 'blank' | 'founded' | 'forgot';
  /** On the node's clock, as is `untilMs`. Between the two, the node grants nothing new. */
  readonly sinceMs: number;
  readonly untilMs: number;
  /** The process that wrote it, where that can be known. */
  readonly process?: string | undefined;
  /** Names the marks that it was founded together with. */
  readonly cohort?: string;
  /** In a Cluster, when each master's recovery ends, by process. */
  readonly masters?: Readonly<Record<string, number>>;
  /** Counts forced releases. A change makes every locker check its leases. */
  readonly breaks?: number;
}

/** More than any Cluster has at once. Past it the oldest are dropped, and would only recover once more. */
const MAX_MASTERS = 1024;

/**
 * A new mark may be written long after the look that found none, and the node may have been in use and
 * forgotten again in between. So its recovery is timed only by a locker that has seen it there.
 */
const NOT_TIMED = { sinceMs: Number.MAX_SAFE_INTEGER, untilMs: Number.MAX_SAFE_INTEGER };

/** A mark that cannot be read counts as none. */
export function readMark(text: string | null): Mark | undefined {
  try {
    const mark = JSON.parse(text ?? '');
    return typeof mark.id === 'string' && typeof mark.untilMs === 'number' ? mark : undefined;
  } catch {
    return undefined;
  }
}

/** The mark that the node should have. `knownId` is that of the last one that this locker saw there. */
export function dueMark(report: NodeReport, knownId: string | undefined, recoveryMs: number): Mark {
  const { process, timeMs } = report;
  const recovery = { sinceMs: timeMs, untilMs: timeMs + recoveryMs };
  let mark = readMark(report.mark);

  if (!mark || (process && mark.process && mark.process !== process)) {
    const state = mark || knownId ? 'forgot' : 'blank';
    const masters = report.masters && Object.fromEntries(report.masters.map((master) => [master, 0]));
    // With recovery turned off, the node is vouched for as it is.
    return {
      id: newLockerId(),
      state: recoveryMs > 0 ? state : 'founded',
      ...(recoveryMs > 0 ? NOT_TIMED : recovery),
      process,
      ...(masters && { masters }),
    };
  }
  if (knownId && knownId !== mark.id && mark.state !== 'forgot' && recoveryMs > 0) {
    // A newer locker took it for a new node.
    mark = { ...mark, state: 'forgot', ...(isRecovering(mark, timeMs) ? {} : recovery) };
  }
  if (mark.state !== 'founded') {
    // The first case is a new mark, or a clock that has been set back. The second lets the longest `recoveryMs` hold.
    if (mark.sinceMs > timeMs + 1000) mark = { ...mark, ...recovery };
    else if (mark.sinceMs + recoveryMs > Math.max(mark.untilMs, timeMs)) {
      mark = { ...mark, untilMs: mark.sinceMs + recoveryMs };
    }
  }
  if (process && !mark.process) mark = { ...mark, process };

  // A master that is not listed has taken over from one that is, or has restarted.
  const listed = mark.masters ?? {};
  const unlisted = report.masters?.filter((master) => !Object.hasOwn(listed, master)) ?? [];
  if (unlisted.length === 0) return mark;
  const untilMs = mark.state === 'blank' && isRecovering(mark, timeMs) ? 0 : recovery.untilMs;
  const masters = [...Object.entries(listed), ...unlisted.map((master) => [master, untilMs] as const)];
  return { ...mark, masters: Object.fromEntries(masters.slice(-MAX_MASTERS)) };
}

export const isRecovering = (mark: Mark, timeMs: number): boolean =>
  mark.state !== 'founded' && timeMs < mark.untilMs;

/**
 * If these marks, one from every node, may be founded, returns the name of their cohort. Some may be founded
 * already, by a locker that started at the same time, but only if it saw the very same marks.
 */
export function cohortToFound(nodes: readonly { mark: Mark; timeMs: number }[]): string | undefined {
  const ids = nodes.map(({ mark }) => mark.id).sort();
  const cohort = createHash('sha256').update(ids.join()).digest('base64url').slice(0, 12);
  // A blank node whose recovery is over may have granted locks since.
  const blank = nodes.filter(({ mark, timeMs }) => mark.state === 'blank' && isRecovering(mark, timeMs));
  const founded = nodes.filter(({ mark }) => mark.state === 'founded' && mark.cohort === cohort);
  return blank.length > 0 && blank.length + founded.length === nodes.length ? cohort : undefined;
}

export function admissionFor(mark: Mark, report: NodeReport): Admission {
  // A recovery that is over is sent as none, so that it cannot return if the node's clock is set back.
  const unlessOver = (untilMs: number) => (untilMs > report.timeMs ? untilMs : 0);
  const endsAtMs = mark.state === 'founded' ? 0 : unlessOver(mark.untilMs);
  const masters = (report.masters ?? []).map((master) => {
    return [master, Math.max(endsAtMs, unlessOver(mark.masters?.[master] ?? 0))] as const;
  });
  return {
    mark: report.mark as string,
    markId: mark.id,
    process: report.process,
    recoveryEndsAtMs: endsAtMs,
    masters: Object.fromEntries(masters),
  };
}
