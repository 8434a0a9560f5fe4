/** The test of whether an id starts with one of the command line's prefixes. With none, every id passes. */
export function chooser(prefixes: string[], ids: string[]): (id: string) => boolean {
  const unknown = prefixes.find((prefix) => !ids.some((id) => id.startsWith(prefix)));
  if (unknown !== undefined) {
    console.error(`No id starts with "${unknown}". The ids are: ${ids.join(' ')}`);
    process.exit(2);
  }
  return (id) => prefixes.length === 0 || prefixes.some((prefix) => id.startsWith(prefix));
}
