import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

/** A process that has not ended. */
export interface LiveProcess {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  /** Undefined where the system does not tell. */
  readonly session: number | undefined;
  /** In the system's own unit. It tells a process from a later one with the same pid. */
  readonly startedAt: number;
}

/** Slim Linux images have no `ps`, and other systems have no /proc. */
export const liveProcesses = (): LiveProcess[] => (process.platform === 'linux' ? fromProc() : fromPs());

function fromProc(): LiveProcess[] {
  const pids = readdirSync('/proc').map(Number).filter(Number.isInteger);
  return pids.flatMap((pid) => {
    const stat = readProcFile(pid, 'stat');
    // The second field is the program's name, in brackets, and may hold anything. proc(5) numbers the fields.
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    const field = (number: number) => Number(fields[number - 3]);
    // A process shows as a zombie once its first thread has ended, even while others run.
    const hasEnded = stat === '' || (fields[0] === 'Z' && field(20) <= 1);
    return hasEnded
      ? []
      : [{ pid, parent: field(4), group: field(5), session: field(6), startedAt: field(22) }];
  });
}

function fromPs(): LiveProcess[] {
  const columns = ['pid', 'ppid', 'pgid', 'stat', 'lstart'].flatMap((column) => ['-o', `${column}=`]);
  const table = execFileSync('/bin/ps', ['-A', ...columns], { encoding: 'utf8', env: { LC_ALL: 'C' } });
  return table
    .trim()
    .split('\n')
    .flatMap((line) => {
      const [pid, parent, group, state, ...start] = line.trim().split(/\s+/);
      if (state?.startsWith('Z')) return [];
      const startedAt = Date.parse(start.join(' '));
      return [
        { pid: Number(pid), parent: Number(parent), group: Number(group), session: undefined, startedAt },
      ];
    });
}

/** The environment that a process started with. It is empty if the process is another user's, or off Linux. */
export const environmentOf = (pid: number): string =>
  process.platform === 'linux' ? readProcFile(pid, 'environ') : '';

function readProcFile(pid: number, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, 'latin1');
  } catch {
    // It has just ended, or we may not look.
    return '';
  }
}
