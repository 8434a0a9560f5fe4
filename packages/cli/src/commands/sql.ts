import { installSql } from '#fencing-pg';
import type { Execute } from '../command.ts';
import { EXIT } from '../exit.ts';

export const execute: Execute = async (args, output) => {
  const script = installSql({ schema: args.text('schema'), grantTo: args.list('grant-to') });
  if (output.json) output.result({ sql: script });
  else console.log(script.trimEnd());
  return EXIT.ok;
};
