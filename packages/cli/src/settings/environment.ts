import { distance } from 'fastest-levenshtein';
import { usageError } from '../exit.ts';
import { nearMisses } from '../near-misses.ts';
import { ALL_FLAGS, FLAGS, variableOf } from './flags.ts';

const NAMESPACE = 'FENCED_REDLOCK_';
const SETTINGS = ALL_FLAGS.filter((flag) => FLAGS[flag].env).map(variableOf);

/** What `run` gives its command, which may be fenced-redlock again. */
export const GIVEN_BY_RUN = {
  token: 'FENCED_REDLOCK_TOKEN',
  value: 'FENCED_REDLOCK_TOKEN_VALUE',
  owner: 'FENCED_REDLOCK_TOKEN_OWNER',
  runIds: 'FENCED_REDLOCK_RUN_IDS',
};

const KNOWN = new Set([...SETTINGS, ...Object.values(GIVEN_BY_RUN)]);

/** Kubernetes sets these in every pod for each Service, such as one named fenced-redlock-postgres. */
const SERVICE_LINK = /_(SERVICE_HOST|SERVICE_PORT(_\w+)?|PORT(_\d+_\w+)?)$/;

/** A misspelt variable would be ignored, and the command would run with no fence or under another prefix. */
export function refuseUnknownVariables(env: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(env)) {
    if (KNOWN.has(name) || SERVICE_LINK.test(name)) continue;
    // An env file can leave a byte order mark, a space or `export` in a name.
    const plain = name
      .trim()
      .toUpperCase()
      .replace(/^EXPORT\s+/, '');
    const isOurs = plain.startsWith(NAMESPACE) || SETTINGS.some((setting) => distance(plain, setting) <= 2);
    if (isOurs) throw usageError(`${JSON.stringify(name)} is set, but is not a setting. ${adviceOn(plain)}`);
  }
}

function adviceOn(name: string): string {
  const endings = SETTINGS.map((setting) => setting.slice(NAMESPACE.length));
  const [ending] = nearMisses(name.slice(NAMESPACE.length), endings);
  if (ending) return `Did you mean ${NAMESPACE}${ending}?`;
  return `After ${NAMESPACE} comes one of ${endings.join(', ')}`;
}
