#!/usr/bin/env node
import { createRequire } from 'node:module';
import { COMMANDS } from './command.ts';
import { EXIT, exitCodeOf, usageError } from './exit.ts';
import { help } from './help.ts';
import { Output } from './output.ts';
import { Arguments } from './settings/arguments.ts';
import { refuseUnknownVariables } from './settings/environment.ts';

async function main(output: Output): Promise<number> {
  const argv = process.argv.slice(2);
  // Known before parsing, so that a mistake in the arguments is JSON too.
  output.json = argv.find((word) => word === '--json' || word === '--') === '--json';
  const args = new Arguments(argv);
  if (args.has('version')) {
    console.log(createRequire(import.meta.url)('#manifest').version);
    return EXIT.ok;
  }
  if (args.has('help') || args.command === 'help') {
    const asked = [...COMMANDS].filter(([name]) => [args.command, ...args.operands].includes(name));
    console.log(help(asked.length > 0 ? asked : [...COMMANDS]));
    return EXIT.ok;
  }

  const command = COMMANDS.get(args.command);
  if (!command) {
    throw usageError(`Expected one of ${[...COMMANDS.keys()].join(', ')}. See fenced-redlock --help`);
  }
  args.allowOnly(command.flags);
  if (!command.operands && args.operands.length + args.rest.length > 0) {
    throw usageError(`${args.command} takes only options. Quote a value that has spaces`);
  }
  refuseUnknownVariables(process.env);
  const { execute } = await command.load();
  return execute(args, output);
}

const output = new Output();
const exitCode = await main(output).catch((error) => {
  output.error(error);
  return exitCodeOf(error);
});
// A silent server would keep its socket, and so the process, alive. Output to a pipe must drain first.
for (const stream of [process.stdout, process.stderr]) {
  await new Promise((resolve) => stream.on('error', resolve).write('', resolve));
}
process.exit(exitCode);
