import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { exitCodeOfSignal, failure } from '../exit.ts';
import { GIVEN_BY_RUN } from '../settings/environment.ts';
import { monotonicMs } from './clock.ts';
import { ProcessTree } from './process-tree.ts';
import type { ReaperOrder } from './reaper.ts';
import { FORWARDED_SIGNALS } from './signals.ts';

const REAPER = fileURLToPath(new URL('reaper.js', import.meta.url));
/** What outlasts SIGKILL for this long is another user's, or is stuck in the kernel. */
const KILL_LIMIT_MS = 2000;

export interface Launch {
  readonly program: string;
  readonly args: readonly string[];
  readonly env: NodeJS.ProcessEnv;
}

/** A running command and its descendants. They outlive neither this process nor their deadline. */
export class Job implements Disposable {
  /** The command's own exit code. Rejects if it could not start. */
  readonly exited: Promise<number>;
  readonly #runId = randomUUID();
  readonly tree = new ProcessTree(this.#runId, process.pid);
  #reaper = this.#startReaper();
  #deadlineMs = Infinity;
  #terminatedAtMs = -Infinity;

  constructor(launch: Launch) {
    this.exited = this.#run(launch).catch(({ code }) => {
      if (code === 'ENOENT') throw failure('COMMAND_NOT_FOUND', `${launch.program}: command not found`);
      throw failure('CANNOT_EXECUTE', `${launch.program}: cannot be executed (${code})`);
    });
  }

  #startReaper(): ChildProcess {
    // Detached too, so that a SIGKILL for our own group spares it.
    const reaper = spawn(process.execPath, [REAPER, this.#runId, `${process.pid}`], {
      detached: true,
      stdio: ['pipe', 'ignore', 'ignore'],
    });
    reaper.stdin.on('error', () => {});
    reaper.on('exit', (_code, signal) => {
      // It ignores these signals, but cannot while Node is still starting. `killed` means that the job is over.
      if (reaper.killed || !signal || !FORWARDED_SIGNALS.includes(signal)) return;
      this.#reaper = this.#startReaper();
      this.setDeadline(this.#deadlineMs);
    });
    return reaper;
  }

  async #run({ program, args, env }: Launch): Promise<number> {
    // An enclosing `run` must be able to find this one's command too.
    const runIds = `${env[GIVEN_BY_RUN.runIds] ?? ''} ${this.#runId}`.trim();
    const child = spawn(program, args, {
      env: { ...env, [GIVEN_BY_RUN.runIds]: runIds },
      detached: true,
      stdio: 'inherit',
    });
    this.tree.leader = child.pid;
    const [code, signal] = await once(child, 'exit');
    return code ?? exitCodeOfSignal(signal);
  }

  /** Sets the time, on the monotonic clock, at which whatever still runs is killed. */
  setDeadline(killAtMs: number): void {
    this.#deadlineMs = killAtMs;
    const order: ReaperOrder = { leader: this.tree.leader, killAtMs };
    this.#reaper.stdin?.write(`${JSON.stringify(order)}\n`);
  }

  get isPastDeadline(): boolean {
    return monotonicMs() >= this.#deadlineMs;
  }

  signal(signal: NodeJS.Signals): void {
    if (signal === 'SIGTERM') this.#terminatedAtMs = monotonicMs();
    this.tree.signalAll(signal);
  }

  /** Sends SIGTERM, and SIGKILL after `killAfterMs` or at the deadline. Resolves to whether everything ended. */
  async stop(killAfterMs: number): Promise<boolean> {
    if (this.tree.members().length === 0) return true;
    const startMs = monotonicMs();
    // A second SIGTERM would cut short the clean-up that a forwarded one has just begun.
    if (startMs - this.#terminatedAtMs >= killAfterMs) this.signal('SIGTERM');
    this.signal('SIGCONT');
    const isTimeUp = () => monotonicMs() - startMs >= killAfterMs || this.isPastDeadline;
    return (await this.tree.hasEndedBefore(isTimeUp)) || this.tree.kill(KILL_LIMIT_MS);
  }

  [Symbol.dispose](): void {
    this.#reaper.kill('SIGKILL');
  }
}
