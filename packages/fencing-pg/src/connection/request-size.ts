import type { Exchange } from './connection.ts';

/** Roughly how many bytes an exchange takes to send. */
export function requestSize({ statement }: Exchange): number {
  return statement.text.length + sizeOf(statement.values, new Set());
}

function sizeOf(value: unknown, seen: Set<unknown>): number {
  if (typeof value !== 'object' || value === null) return String(value).length;
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (seen.has(value)) return 0;
  seen.add(value);
  return Object.entries(value).reduce((sum, [name, part]) => sum + name.length + sizeOf(part, seen), 0);
}
