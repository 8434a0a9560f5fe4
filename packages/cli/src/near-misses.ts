import { distance } from 'fastest-levenshtein';

/** The names that differ from `typed` by a slip of the fingers, in case, or by a missing part. Nearest first. */
export function nearMisses(typed: string, names: Iterable<string>): string[] {
  const wanted = typed.toLowerCase();
  const allowedEdits = wanted.length < 6 ? 1 : 2;
  const found: { name: string; edits: number }[] = [];
  for (const name of names) {
    const candidate = name.toLowerCase();
    const edits = distance(wanted, candidate);
    const overlaps =
      Math.min(wanted.length, candidate.length) >= 3 &&
      (wanted.includes(candidate) || candidate.includes(wanted));
    if (edits <= allowedEdits || overlaps) found.push({ name, edits });
  }
  return found.sort((a, b) => a.edits - b.edits).map(({ name }) => name);
}
