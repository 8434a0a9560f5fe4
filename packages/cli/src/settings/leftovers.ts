// Shells, Docker, systemd and cron each read a file of settings in their own way. What one of them strips
// (quotes, a Windows line ending, a trailing space or comment), another leaves in the value.

/** The value without the spaces, line ending and quotes around it. */
export function withoutLeftovers(value: string): string {
  const trimmed = value.trim();
  return /^(["'])(.*)\1$/s.exec(trimmed)?.[2]?.trim() ?? trimmed;
}

const LEFTOVERS: [RegExp, string][] = [
  [/\r/, 'a carriage return, as from a file with Windows (CRLF) line endings'],
  [/\n/, 'a line break'],
  [/["'`\p{Pi}\p{Pf}]/u, 'quotes'],
  [/\s#/, 'a comment'],
  [/\$\{|^\$\w/, 'a variable that was not expanded'],
  [/\s/, 'a space'],
  [/\p{C}/u, 'an invisible character'],
];

/** Names what a file seems to have left in the value, if anything. */
export const leftoverIn = (value: string): string | undefined =>
  LEFTOVERS.find(([pattern]) => pattern.test(value))?.[1];

/** A word on the command line is taken as typed. Nobody types a line ending, though: that came from a file. */
export const lineEndingIn = (word: string): string | undefined =>
  leftoverIn(/[\r\n]*$/.exec(word)?.[0] ?? '');
