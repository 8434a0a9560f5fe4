export interface FlagDefinition {
  /** What `--help` calls its value. A flag without one is a switch. */
  readonly value?: string;
  readonly short?: string;
  /** Whether FENCED_REDLOCK_<NAME> sets it too. */
  readonly env?: true;
  /** Whether its value must match other text exactly, so that tidying it would change its meaning. */
  readonly exact?: true;
  readonly help: string;
}

const DEFINITIONS = {
  nodes: { env: true, value: 'LIST', help: 'Redis URLs or host:port, separated by commas or spaces' },
  prefix: {
    env: true,
    exact: true,
    value: 'TEXT',
    help: 'what goes before every key in Redis (default: lock:)',
  },
  timeout: { env: true, value: 'TIME', help: 'how long a server may be silent (default: 3s)' },
  recovery: { env: true, value: 'TIME', help: "the application's recoveryMs (default: 10s)" },
  postgres: { env: true, value: 'URL', help: 'a database that holds a fence; repeat for more' },
  schema: { env: true, value: 'NAME', help: "the fence's schema (default: fencing)" },
  label: { env: true, value: 'TEXT', help: 'who holds the key, as status shows it (default: host:pid)' },
  ttl: { env: true, value: 'TIME', help: 'the lease, renewed while the command runs (default: 10s)' },
  wait: { env: true, value: 'TIME', help: 'how long to wait for the key; 0 and forever work (default: 10s)' },
  'min-hold': {
    env: true,
    value: 'TIME',
    help: 'keep the key taken until this age, even if the command ends sooner',
  },
  'max-hold': {
    env: true,
    value: 'TIME',
    help: 'end the command and the lease by this age (default: forever)',
  },
  'kill-after': { env: true, value: 'TIME', help: 'the longest time from SIGTERM to SIGKILL (default: 5s)' },
  // Not from the environment, where a nested `run` would inherit them and share a key that it meant to own.
  shared: { help: 'hold the key together with other sharers' },
  limit: { value: 'N', help: 'share the key, with at most N permits out' },
  weight: { value: 'N', help: "how many of --limit's permits to take (default: 1)" },
  'conflict-exit-code': {
    short: 'E',
    value: 'N',
    help: 'if the key stays busy, print nothing and exit with N',
  },
  owner: { exact: true, value: 'OWNER', help: 'break the lock only if this owner holds it' },
  'grant-to': { value: 'ROLE', help: 'a role that may use the fence; repeat for more' },
  'older-than': { value: 'TIME', help: 'delete fences that have been idle this long' },
  'dry-run': { help: 'only count what would be deleted' },
  json: { help: 'print results and errors as JSON' },
  help: { short: 'h', help: 'show this text' },
  version: { help: 'show the version' },
} satisfies Record<string, FlagDefinition>;

export type Flag = keyof typeof DEFINITIONS;

export const FLAGS: Readonly<Record<Flag, FlagDefinition>> = DEFINITIONS;
export const ALL_FLAGS = Object.keys(FLAGS) as Flag[];
/** Every command takes these. */
export const COMMON_FLAGS: readonly Flag[] = ['json', 'help', 'version'];

export const variableOf = (flag: Flag): string => `FENCED_REDLOCK_${flag.toUpperCase().replaceAll('-', '_')}`;

/** A setting as a message calls it. */
export const nameOf = (flag: Flag): string =>
  FLAGS[flag].env ? `--${flag} (or ${variableOf(flag)})` : `--${flag}`;
