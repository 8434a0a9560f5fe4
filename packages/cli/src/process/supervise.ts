import { once } from 'node:events';
import type { Token } from '#lock';
import type { Output } from '../output.ts';
import { Job, type Launch } from './job.ts';
import { LeaseWatch, type Limits } from './lease-watch.ts';
import { ENDING_SIGNALS, GROUP_SIGNALS } from './signals.ts';

/** Runs a command for as long as the lease lasts. Resolves to its exit code, or rejects with the loss. */
export async function supervise(
  launch: Launch,
  token: Token,
  limits: Limits,
  output: Output,
): Promise<number> {
  token.signal.throwIfAborted();

  // Listening comes first: the command may be running before `spawn` returns.
  for (const name of ENDING_SIGNALS) process.on(name, () => job.signal(name));
  for (const name of GROUP_SIGNALS) process.on(name, () => job.tree.signalGroup(name));
  // Ctrl-Z stops the renewals, so it must stop the command too.
  process.on('SIGTSTP', () => {
    job.signal('SIGSTOP');
    process.kill(process.pid, 'SIGSTOP');
  });
  process.on('SIGCONT', () => job.isPastDeadline || job.signal('SIGCONT'));

  using job = new Job(launch);
  using lease = new LeaseWatch(token, job, limits);
  try {
    await Promise.race([job.exited, lease.signal.aborted || once(lease.signal, 'abort')]);
    // If this process was frozen, the command's exit was the reaper's doing.
    if (job.isPastDeadline) lease.check();
    lease.signal.throwIfAborted();
    return await job.exited;
  } finally {
    // Also after a clean exit: what the command left in the background would run on without the lock.
    if (!(await job.stop(limits.killAfterMs))) {
      const pids = job.tree.members().map(({ pid }) => pid);
      output.warn(`Process ${pids.join(', ')} cannot be killed. The key stays held for as long as possible`);
      await job.tree.hasEndedBefore(() => token.signal.aborted);
    }
  }
}
