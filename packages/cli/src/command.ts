import type { Output } from './output.ts';
import type { Arguments } from './settings/arguments.ts';
import type { Flag } from './settings/flags.ts';

/** Does a command's work, and resolves to the exit code. */
export type Execute = (args: Arguments, output: Output) => Promise<number>;

export interface Command {
  /** As in the usage line; empty if it takes none. */
  readonly operands: string;
  readonly summary: string;
  readonly flags: readonly Flag[];
  /** Each command is loaded on demand, so that none waits for a client library that it does not use. */
  load(): Promise<{ execute: Execute }>;
}

const NODE_FLAGS = ['nodes', 'prefix', 'timeout', 'recovery'] as const;
const FENCE_FLAGS = ['postgres', 'schema', 'timeout'] as const;
const LEASE_FLAGS = ['label', 'ttl', 'wait', 'min-hold', 'max-hold', 'shared', 'limit', 'weight'] as const;

export const COMMANDS = new Map(
  Object.entries<Command>({
    run: {
      operands: 'KEY -- COMMAND...',
      summary: 'run a command while holding a key, with the token in FENCED_REDLOCK_TOKEN',
      flags: [...NODE_FLAGS, ...FENCE_FLAGS, ...LEASE_FLAGS, 'kill-after', 'conflict-exit-code'],
      load: () => import('./commands/run.ts'),
    },
    status: {
      operands: '[KEY | PATTERN]',
      summary: "show who holds a key and who waits, or list the held keys, as in status 'job:*'",
      flags: NODE_FLAGS,
      load: () => import('./commands/status.ts'),
    },
    watch: {
      operands: 'KEY',
      summary: 'print who holds a key, and again each time that changes',
      flags: NODE_FLAGS,
      load: () => import('./commands/watch.ts'),
    },
    release: {
      operands: 'KEY',
      summary: 'break a lock, and with --postgres fence its holder off',
      flags: [...NODE_FLAGS, ...FENCE_FLAGS, 'owner'],
      load: () => import('./commands/release.ts'),
    },
    doctor: {
      operands: '',
      summary: 'check the nodes and the fence, and say what to mend',
      flags: [...NODE_FLAGS, ...FENCE_FLAGS],
      load: () => import('./commands/doctor.ts'),
    },
    sql: {
      operands: '',
      summary: 'print the script that installs or upgrades the fence',
      flags: ['schema', 'grant-to'],
      load: () => import('./commands/sql.ts'),
    },
    prune: {
      operands: '',
      summary: 'delete idle fences, without reopening their keys to old tokens',
      flags: [...FENCE_FLAGS, 'older-than', 'dry-run'],
      load: () => import('./commands/prune.ts'),
    },
  }),
);
