import { messageOf } from './messages.ts';

/** Control characters, line breaks and direction overrides: all that can make a terminal lie. */
const ACTIVE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;

const escapeUnit = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** The escapes are JSON's, so JSON text keeps its meaning. */
const inert = (text: string): string =>
  text.replace(ACTIVE, (found) => found.split('').map(escapeUnit).join(''));

/** Only an error's message is ever printed: clients attach their commands, AUTH included. */
const toJson = (value: unknown): string =>
  inert(JSON.stringify(value, (_, item) => (item instanceof Error ? messageOf(item) : item)));

export type Row = readonly (string | number)[];
export type Table = readonly Row[];

/** Results go to stdout, as aligned text or as one line of JSON. Everything else goes to stderr. */
export class Output {
  json = false;

  result(value: unknown, ...tables: Table[]): void {
    console.log(this.json ? toJson(value) : tables.map(align).filter(Boolean).join('\n\n'));
  }

  warn(message: string): void {
    console.error(this.json ? toJson({ warning: message }) : `fenced-redlock: ${inert(message)}`);
  }

  error(error: unknown): void {
    const message = messageOf(error);
    if (this.json) console.error(toJson({ error: { code: Object(error).code, message } }));
    else this.warn(message);
  }
}

function align(rows: Table): string {
  const cells = rows.map((row) => row.map((cell) => inert(String(cell))));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.slice(0, -1).entries()) {
      widths[column] = Math.max(widths[column] ?? 0, cell.length);
    }
  }
  const line = (row: string[]) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
  return cells.map((row) => line(row).trimEnd()).join('\n');
}
