// Turns each package's .lua and .sql files into modules, so that bundlers need no file access.
// `claim.sql` becomes `claim.sql.generated.ts`, whose default export is the file's text.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { filesIn, packages } from './packages.js';

const GENERATED = /\.generated\.ts$/;

for (const { src } of packages) {
  for (const file of filesIn(src, GENERATED)) {
    if (!existsSync(file.replace(GENERATED, ''))) rmSync(file);
  }
  for (const file of filesIn(src, /\.(lua|sql)$/)) {
    const text = JSON.stringify(readFileSync(file, 'utf8'));
    writeFileSync(`${file}.generated.ts`, `export default ${text} as string;\n`);
  }
}
