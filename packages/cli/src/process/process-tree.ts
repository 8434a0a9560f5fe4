import { setTimeout as sleep } from 'node:timers/promises';
import { environmentOf, type LiveProcess, liveProcesses } from './process-table.ts';

const POLL_MS = 20;

/**
 * A command and its descendants. No one sign finds them all: `timeout` and shells with job control leave the
 * process group, `setsid` leaves the session, a daemon also loses its parent, and `env -i` drops the environment.
 */
export class ProcessTree {
  /** The command's pid, which is also the id of its process group and of its session. */
  leader: number | undefined;
  readonly #runId: string;
  readonly #runPid: number;
  /** When each member that was ever seen started, by pid. It stays a member after its parent has gone. */
  readonly #seen = new Map<number, number>();

  /**
   * `runId` is random text in the command's environment, which its descendants inherit.
   * `runPid` is the process that starts the command.
   */
  constructor(runId: string, runPid: number) {
    this.#runId = runId;
    this.#runPid = runPid;
  }

  members(): LiveProcess[] {
    const found = this.#scan();
    // A scan misses a child that is born during it, and also the parent if that ends at once.
    return found.length > 0 ? found : this.#scan();
  }

  /** Signals the command's own process group, as a terminal would. */
  signalGroup(signal: NodeJS.Signals): void {
    if (this.leader !== undefined) send(-this.leader, signal);
  }

  signalAll(signal: NodeJS.Signals): void {
    // Found first, because the signal may end the parents that lead to them.
    const outsideGroup = this.members().filter(({ group }) => group !== this.leader);
    this.signalGroup(signal);
    for (const { pid } of outsideGroup) send(pid, signal);
  }

  /** Resolves to true once every member has ended, or to false once `isTimeUp` says so. */
  async hasEndedBefore(isTimeUp: () => boolean): Promise<boolean> {
    while (this.members().length > 0) {
      if (isTimeUp()) return false;
      await sleep(POLL_MS);
    }
    return true;
  }

  /** Kills until no member is left, since one may fork meanwhile. Resolves to false if some outlast `limitMs`. */
  kill(limitMs: number): Promise<boolean> {
    const deadline = performance.now() + limitMs;
    return this.hasEndedBefore(() => {
      this.signalAll('SIGKILL');
      return performance.now() > deadline;
    });
  }

  #scan(): LiveProcess[] {
    const all = liveProcesses();
    // Whatever is older than `run` cannot descend from the command, so its environment is left unread.
    const runStart = all.find(({ pid }) => pid === this.#runPid)?.startedAt ?? 0;
    const recent = all.filter(({ startedAt }) => startedAt >= runStart);
    const members = new Set(recent.filter((one) => this.#bearsSign(one)));
    // A Set's iterator also visits what is added on the way, so this reaches every generation.
    for (const { pid, startedAt } of members) {
      this.#seen.set(pid, startedAt);
      for (const child of recent) if (child.parent === pid) members.add(child);
    }
    return [...members];
  }

  #bearsSign({ pid, group, session, startedAt }: LiveProcess): boolean {
    if (this.leader !== undefined && (group === this.leader || session === this.leader)) return true;
    return this.#seen.get(pid) === startedAt || environmentOf(pid).includes(this.#runId);
  }
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has just ended, or it is another user's and stays among the members.
  }
}
