import { InvalidArgumentError } from '../errors.ts';

export const MAX_KEY_BYTES = 1024;
const MAX_KEYS = 256;

/** Text that Redis and Postgres both store unchanged. The library's own Redis keys contain a NUL. */
export function checkText(name: string, text: unknown, maxBytes: number): string {
  if (typeof text !== 'string') throw new InvalidArgumentError(name, `must be a string, not ${typeof text}`);
  if (text.length * 3 > maxBytes && Buffer.byteLength(text) > maxBytes) {
    throw new InvalidArgumentError(name, `must be at most ${maxBytes} bytes of UTF-8`);
  }
  if (text.includes('\0')) throw new InvalidArgumentError(name, 'must not contain a NUL character');
  if (!text.isWellFormed()) throw new InvalidArgumentError(name, 'must not contain a broken surrogate pair');
  return text;
}

export function checkKey(key: unknown, name = 'key'): string {
  if (key === '') throw new InvalidArgumentError(name, 'must not be empty');
  return checkText(name, key, MAX_KEY_BYTES);
}

/** A private copy of the keys, without duplicates. */
export function checkKeys(keyOrKeys: unknown, name = 'keys'): readonly string[] {
  if (!Array.isArray(keyOrKeys)) return [checkKey(keyOrKeys)];
  const keys = new Set<string>();
  for (let i = 0; i < keyOrKeys.length; i++) keys.add(checkKey(keyOrKeys[i], `${name}[${i}]`));
  if (keys.size === 0 || keys.size > MAX_KEYS) {
    throw new InvalidArgumentError(name, `must have 1 to ${MAX_KEYS} different keys, not ${keys.size}`);
  }
  return [...keys];
}

const MAX_LABEL_BYTES = 300;

export function checkLabel(label: unknown): string {
  const text = checkText('label', label, MAX_LABEL_BYTES);
  if (text.includes('\n')) throw new InvalidArgumentError('label', 'must be one line');
  return text;
}
