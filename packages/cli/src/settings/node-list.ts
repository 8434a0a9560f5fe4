import { isIP } from 'node:net';
import { usageError } from '../exit.ts';
import { nameOf } from './flags.ts';

const SCHEME = /^rediss?(?:\+(cluster|sentinel))?:$/;
const PARAMETERS = { cluster: ['seed'], sentinel: ['seed', 'db', 'sentinelPassword'] };

export interface Group {
  readonly kind: keyof typeof PARAMETERS;
  readonly seeds: { host: string; port: number }[];
  readonly tls: boolean;
  readonly username: string;
  readonly password: string;
  /** The rest is for Sentinel alone. */
  readonly name: string;
  readonly db: number;
  readonly sentinelPassword: string | undefined;
}

/** One node: a server, or else a Cluster or a Sentinel group. */
export interface NodeAddress {
  readonly url: URL;
  readonly group?: Group;
}

export function parseNodes(lists: readonly string[]): NodeAddress[] {
  const entries = lists.flatMap((list) => list.split(/[\s,]+/)).filter(Boolean);
  if (entries.length === 0) throw usageError(`Name the Redis nodes with ${nameOf('nodes')}`);
  return entries.map((entry, index) => {
    const refuse = (problem: string) => usageError(`Node ${index + 1} ${problem}`);
    // With credentials but no scheme, it is the tail of a password that has a comma or a space.
    const url = URL.parse(/:\/\/|@/.test(entry) ? entry : `redis://${entry}`);
    if (!url?.hostname || !SCHEME.test(url.protocol) || !isEncoded(url)) {
      throw refuse(
        'must be host:port or a URL like redis://user:password@host:6379, with the password percent-encoded',
      );
    }
    const kind = SCHEME.exec(url.protocol)?.[1] as Group['kind'] | undefined;
    if (!kind) return { url };
    if (entries[index + 1]?.includes('://') === false) {
      throw refuse(
        'is followed by a bare address. Add each of its own as seed=host:port; begin another node with redis://',
      );
    }
    return { url, group: parseGroup(kind, url, refuse) };
  });
}

/** A bare / ? # or % would turn part of a password into an address or an error's text. */
function isEncoded({ href, protocol }: URL): boolean {
  try {
    decodeURIComponent(href);
    return !/[/?#].*@/.test(href.slice(protocol.length + 2));
  } catch {
    return false;
  }
}

function parseGroup(kind: Group['kind'], url: URL, refuse: (problem: string) => Error): Group {
  // A plus in a password is no space.
  const parameters = new URLSearchParams(url.search.replaceAll('+', '%2B'));
  // An ignored `db` would lock in the wrong database.
  if ([...parameters.keys()].some((name) => !PARAMETERS[kind].includes(name))) {
    throw refuse(`takes no parameter but ${PARAMETERS[kind].join(', ')}`);
  }
  const seeds = [url.host, ...parameters.getAll('seed')].map((text) => {
    const seed = URL.parse(`redis://${text}`);
    if (!seed?.hostname) throw refuse('has a seed that is not host:port');
    const port = Number(seed.port || (kind === 'cluster' ? 6379 : 26379));
    return { host: seed.hostname.replace(/^\[|\]$/g, ''), port };
  });
  const [, name = '', ...rest] = url.pathname.replace(/\/$/, '').split('/').map(decodeURIComponent);
  const db = [...rest, ...parameters.getAll('db')].join('/');
  if (kind === 'cluster' && !/^0?$/.test(name + db)) throw refuse('is a Cluster, which has only database 0');
  if (kind === 'sentinel' && !(name && /^\d*$/.test(db))) {
    throw refuse(
      "must end with the master's name, and then any database: redis+sentinel://host:26379/name/0",
    );
  }
  return {
    kind,
    seeds,
    tls: url.protocol.startsWith('rediss'),
    username: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    name,
    db: Number(db),
    sentinelPassword: parameters.get('sentinelPassword') ?? undefined,
  };
}

/** Whether the shell has cut `word` off a list of nodes. It would otherwise be taken for the key. */
export function continuesList(list: string, word: string): boolean {
  const [, host, port] = /^([\w.-]+)(:\d+),?$/.exec(word) ?? [];
  if (!host || !port) return false;
  return list.endsWith(',') || list.endsWith(port) || host === 'localhost' || isIP(host) !== 0;
}
