import { usageError } from '../exit.ts';
import type { Arguments } from './arguments.ts';
import { nameOf } from './flags.ts';
import { RUNS_ON, runsOn, SEPARATOR, withoutLastSeparator } from './url-list.ts';

/** Where one fence is. */
export interface FenceAddress {
  /** What messages call it: `postgres`, or `postgres 2` if there are several. */
  readonly name: string;
  readonly connectionString: string;
  readonly schema: string | undefined;
}

/** A separator may be part of a URL, so only one before another URL separates two. */
const BETWEEN_URLS = new RegExp(`${SEPARATOR}(?=postgres(?:ql)?://)`);

/** The fences that the user named, which may be none. */
export function fenceAddresses(args: Arguments): FenceAddress[] {
  const urls = args.list('postgres').flatMap((list) => withoutLastSeparator(list).split(BETWEEN_URLS));
  const schemas = args.list('schema');
  if (urls.length === 0 && args.has('schema')) throw usageError(`--schema needs ${nameOf('postgres')}`);
  if (schemas.length > 1 && schemas.length !== urls.length) {
    throw usageError('Give --schema once for all the databases, or once for each --postgres');
  }
  return urls.map((connectionString, index) => {
    // A socket's URL has no host, which pg accepts.
    const url = URL.parse(connectionString.replace('@/', '@localhost/'));
    if (!url || !/^postgres(ql)?:\/\/./.test(connectionString)) {
      throw usageError(
        `${nameOf('postgres')} must be a URL like postgres://user:password@host:5432/database, with the password percent-encoded`,
      );
    }
    if (runsOn(url)) throw usageError(`${nameOf('postgres')} ${RUNS_ON}`);
    const name = urls.length > 1 ? `postgres ${index + 1}` : 'postgres';
    return { name, connectionString, schema: schemas[index] ?? schemas[0] };
  });
}
