import { inspect } from 'node:util';
import { InvalidArgumentError } from './errors.ts';

const MAX_IDENTIFIER_BYTES = 63;
// Postgres cannot store a NUL, and UTF-8 would turn different lone surrogates into one character.
const UNSTORABLE = /[\0\p{Surrogate}]/u;

/** Objects are only named, never shown, and so are connection strings: either may hold a password. */
export function invalid(name: string, expected: string, value: unknown): InvalidArgumentError {
  let got = inspect(value, { depth: -1, maxStringLength: 40 });
  if (typeof value === 'string' && /:\/\/|password\s*=/i.test(value)) got = 'a connection string';
  return new InvalidArgumentError(`${name} must be ${expected}, got ${got}.`);
}

export function checkText(name: string, value: unknown, maxBytes: number): string {
  if (typeof value !== 'string' || value === '' || Buffer.byteLength(value) > maxBytes) {
    throw invalid(name, `a string of 1 to ${maxBytes} bytes`, value);
  }
  if (UNSTORABLE.test(value)) throw invalid(name, 'free of NULs and broken surrogates', value);
  return value;
}

/** Postgres would cut a longer name short, and so mean another object. */
export function checkIdentifier(name: string, value: unknown): string {
  return checkText(name, value, MAX_IDENTIFIER_BYTES);
}

export function checkDuration(name: string, value: unknown): number {
  if (typeof value !== 'number' || !(value >= 0)) throw invalid(name, 'zero or more milliseconds', value);
  return value;
}

export function checkFlag(name: string, value: unknown): boolean {
  if (typeof value !== 'boolean') throw invalid(name, 'true or false', value);
  return value;
}

/** A misspelt option would otherwise fall back to its default without a word. */
export function checkOptions(name: string, value: unknown, known: readonly string[]): void {
  if (typeof value !== 'object' || value === null) throw invalid(name, `{ ${known.join(', ')} }`, value);
  const stray = Object.keys(value).find((option) => !known.includes(option));
  if (stray !== undefined) throw invalid(`Each of ${name}`, `one of { ${known.join(', ')} }`, stray);
}
