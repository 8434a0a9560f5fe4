// A URL parser takes almost any text as part of a host, a path or a parameter. So what follows an unexpected
// separator is never connected to, and a server or a resolver may quote it in an error, password and all.

/**
 * Commas, semicolons or spaces, and with them any quotes that close one entry and open the next.
 * The outer quotes of `"a","b"` have gone by now, as they do from every setting.
 */
export const SEPARATOR = String.raw`(?:"[\s,;]+"|'[\s,;]+'|[\s,;]+)`;

export const withoutLastSeparator = (list: string): string => list.replace(/[\s,;]+$/, '');

export const RUNS_ON =
  'seems to run on into another URL or setting. Separate URLs with commas, and write each password percent-encoded';

/** The user and password of another URL, or a password in the style of `host=db password=secret`. */
const CREDENTIALS = /:.*@|password=/i;

/** Whether the URL holds more than one server's address. Its own passwords may be any text. */
export function runsOn({ href, host, pathname, searchParams }: URL): boolean {
  const hasSecondScheme = href.split('://').length > 2;
  const hasStrayParameter = [...searchParams].some(
    ([name, value]) => name.includes('@') || (!/password$/i.test(name) && CREDENTIALS.test(value)),
  );
  // Clients ignore whatever follows a #.
  const hasIgnoredTail = href.includes('#');
  return (
    hasSecondScheme || hasStrayParameter || hasIgnoredTail || /[,;&="']/.test(host) || /[@=]/.test(pathname)
  );
}
