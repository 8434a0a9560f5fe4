import { InvalidArgumentError } from '../../../errors.ts';

const SCHEME = /^(rediss?)(?:\+(cluster|sentinel))?:$/;
const PARAMETERS = { cluster: ['seed'], sentinel: ['seed', 'db', 'sentinelPassword'] };

/** Errors show a host and a master's name. With one of these characters, it has run on into a list or a setting. */
const RUNS_ON = /[,;=&|]/;
const isAddress = (text: string): boolean => text !== '' && !RUNS_ON.test(text);

export interface Group {
  readonly kind: keyof typeof PARAMETERS;
  readonly seeds: { host: string; port: number }[];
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
  readonly hasTls: boolean;
  readonly group?: Group;
}

type Refuse = (problem: string) => Error;

/** Reads `host:port` or a URL. `name` is for errors, which never quote the text: it may hold a password. */
export function parseNodeUrl(name: string, text: string): NodeAddress {
  const refuse: Refuse = (problem) => new InvalidArgumentError(name, problem);
  const trimmed = text.trim();
  const url = URL.parse(trimmed.includes('://') ? trimmed : `redis://${trimmed}`);
  const [, scheme, kind] = SCHEME.exec(url?.protocol ?? '') ?? [];
  if (!url || !scheme || !isWellFormed(url) || (!kind && !/^\/?\d*$/.test(url.pathname))) {
    throw refuse(
      'must be host:port or one URL like redis://user:password@host:6379, with the password percent-encoded',
    );
  }
  const address = { url, hasTls: scheme === 'rediss' };
  return kind ? { ...address, group: parseGroup(kind as Group['kind'], url, refuse) } : address;
}

/** A bare / ? # or % would turn part of a password into an address, which errors show. */
function isWellFormed({ href, protocol, hostname }: URL): boolean {
  try {
    decodeURIComponent(href);
    return isAddress(hostname) && !/[/?#].*@/.test(href.slice(protocol.length + 2));
  } catch {
    return false;
  }
}

function parseGroup(kind: Group['kind'], url: URL, refuse: Refuse): Group {
  // A plus in a password is no space.
  const parameters = new URLSearchParams(url.search.replaceAll('+', '%2B'));
  // An ignored `db` would lock in the wrong database.
  if ([...parameters.keys()].some((name) => !PARAMETERS[kind].includes(name))) {
    throw refuse(`takes no parameter but ${PARAMETERS[kind].join(', ')}`);
  }
  const seeds = [url.host, ...parameters.getAll('seed')].map((text) => {
    const seed = URL.parse(`redis://${text}`);
    if (!seed || !isAddress(seed.hostname)) throw refuse('has a seed that is not host:port');
    return { host: hostOf(seed), port: Number(seed.port || (kind === 'cluster' ? 6379 : 26_379)) };
  });
  const [, name = '', ...rest] = url.pathname.replace(/\/$/, '').split('/').map(decodeURIComponent);
  const db = [...rest, ...parameters.getAll('db')].join('/');
  if (kind === 'cluster' && !/^0?$/.test(name + db)) throw refuse('is a Cluster, which has only database 0');
  if (kind === 'sentinel' && !(isAddress(name) && /^\d*$/.test(db))) {
    throw refuse(
      "must end with the master's name, and then any database: redis+sentinel://host:26379/name/0",
    );
  }
  return {
    kind,
    seeds,
    username: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    name,
    db: Number(db),
    sentinelPassword: parameters.get('sentinelPassword') ?? undefined,
  };
}

export const hostOf = ({ hostname }: URL): string => hostname.replace(/^\[|\]$/g, '');
