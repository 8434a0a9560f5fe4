import type { Command } from './command.ts';
import { EXIT } from './exit.ts';
import { ALL_FLAGS, COMMON_FLAGS, FLAGS, type Flag } from './settings/flags.ts';

const entry = (name: string, text: string): string => `  ${name.padEnd(28)}${text}`;

function flagEntry(flag: Flag): string {
  const { short, value, env, help } = FLAGS[flag];
  return entry([short && `-${short},`, `--${flag}`, value, env && '*'].filter(Boolean).join(' '), help);
}

export function help(commands: readonly (readonly [string, Command])[]): string {
  const taken = [...commands.flatMap(([, { flags }]) => flags), ...COMMON_FLAGS];
  return [
    'Usage: fenced-redlock COMMAND [OPTIONS]',
    '',
    ...commands.map(([name, { operands, summary }]) => entry(`${name} ${operands}`, summary)),
    '',
    'Options:',
    ...ALL_FLAGS.filter((flag) => taken.includes(flag)).map(flagEntry),
    '',
    '* Also read from the environment: FENCED_REDLOCK_NODES, FENCED_REDLOCK_MAX_HOLD and so on.',
    'A TIME has a unit: 500ms, 30s, 5m, 1h30m, 7d.',
    `Exit codes: ${EXIT.usage} usage, ${EXIT.outage} outage, ${EXIT.busy} busy, ${EXIT.lost} lease lost, ${EXIT.notInstalled} fence not installed.`,
  ].join('\n');
}
