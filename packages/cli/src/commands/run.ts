import { subscribe } from 'node:diagnostics_channel';
import { LockBusyError, type NodeFailure, type Token } from '#lock';
import type { Execute } from '../command.ts';
import { exitCodeOfSignal, usageError } from '../exit.ts';
import { openFences } from '../fences.ts';
import { describeMismatch, messageOf, type NodeMismatch } from '../messages.ts';
import type { Output } from '../output.ts';
import { writeStderrInBackground } from '../process/background-stderr.ts';
import { ENDING_SIGNALS } from '../process/signals.ts';
import { supervise } from '../process/supervise.ts';
import { Nodes } from '../redis/nodes.ts';
import { acquireOptions } from '../settings/acquire-options.ts';
import { keyIn } from '../settings/arguments.ts';
import { GIVEN_BY_RUN } from '../settings/environment.ts';
import { lineEndingIn } from '../settings/leftovers.ts';

const DEFAULT_KILL_AFTER_MS = 5000;

export const execute: Execute = async (args, output) => {
  const [program, ...programArgs] = args.rest;
  const key = program ? keyIn(args.operands) : undefined;
  if (!program || key === undefined) throw usageError('Expected: fenced-redlock run KEY -- COMMAND...');
  // It would lock a key of its own, beside whoever holds the one that was meant.
  if (lineEndingIn(key)) throw usageError(`The KEY ends with ${lineEndingIn(key)}. Remove it`);
  if (process.platform === 'win32') throw usageError('run needs process groups, which Windows lacks');
  const options = acquireOptions(args);
  const killAfterMs = args.duration('kill-after') ?? DEFAULT_KILL_AFTER_MS;
  const conflictExitCode = args.integer('conflict-exit-code', 255);

  // The command shares stderr, and may fill it.
  writeStderrInBackground();
  warnOfNodeTrouble(output);
  await using nodes = new Nodes(args);
  const locker = nodes.locker({ fence: await openFences(args), label: args.text('label') });

  // Dying of the signal would leave a place in line, or a lease, to expire.
  const interrupt = new AbortController();
  for (const name of ENDING_SIGNALS) process.on(name, () => interrupt.abort(name));
  const { signal } = interrupt;
  let token: Token;
  try {
    token = await locker.acquireFenced(key, { ...options, autoExtend: true, signal });
    // A slow claim uses up the lease, and the command would be stopped as soon as it began.
    if (token.remainingMs < options.ttlMs / 2) await token.extend();
    signal.throwIfAborted();
  } catch (error) {
    if (signal.aborted) return exitCodeOfSignal(signal.reason);
    if (error instanceof LockBusyError && conflictExitCode !== undefined) return conflictExitCode;
    throw error;
  }

  const launch = { program, args: programArgs, env: environment(token) };
  const exitCode = await supervise(launch, token, { ...options, killAfterMs }, output);
  // The work is done, and must not look failed.
  if (!(await token.release())) output.warn('The command ended, but the nodes did not confirm the release');
  return exitCode;
};

/** A long wait on nodes that are down should not look like a long wait in line. */
function warnOfNodeTrouble(output: Output): void {
  subscribe('fenced-redlock:node-failure', (message) => {
    const { node, cause } = message as NodeFailure;
    output.warn(`${node} is failing: ${messageOf(cause)}`);
  });
  subscribe('fenced-redlock:node-mismatch', (message) =>
    output.warn(describeMismatch(message as NodeMismatch)),
  );
}

const environment = (token: Token): NodeJS.ProcessEnv => ({
  ...process.env,
  [GIVEN_BY_RUN.token]: JSON.stringify(token),
  [GIVEN_BY_RUN.value]: `${token.value}`,
  [GIVEN_BY_RUN.owner]: token.owner,
});
