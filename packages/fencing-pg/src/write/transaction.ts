import type { KyselyPlugin } from 'kysely';
import { checkOptions, invalid } from '../arguments.ts';
import { AS_TEXT, COMMIT, Session } from '../connection/session.ts';
import { type GuardedWrite, sendGuard, startGuarded } from './guarded-start.ts';
import { Section, type Work } from './section.ts';

const ISOLATION_LEVELS = ['read committed', 'repeatable read', 'serializable'] as const;

/** Postgres takes a savepoint's name to mean the latest one, so nested ones can share it. */
const SAVEPOINT = { text: 'savepoint fence_join' };
const RELEASE = { text: 'release savepoint fence_join' };
const ROLLBACK_TO = { text: 'rollback to savepoint fence_join' };

/** How `fencedTransaction` begins its transaction. */
export interface TransactionOptions {
  /** Default: the connection's own. */
  isolationLevel?: (typeof ISOLATION_LEVELS)[number];
  /**
   * Inside another `fencedTransaction` under the same token, be a savepoint of it, which commits only
   * if that one does. Outside one it changes nothing. Default: `false`, which refuses such a call.
   */
  join?: boolean;
}

export function parseTransactionOptions(options: TransactionOptions): TransactionOptions {
  checkOptions('options', options, ['isolationLevel', 'join']);
  const { isolationLevel: asked, join = false } = options;
  if (typeof join !== 'boolean') throw invalid('join', 'true or false', join);
  if (asked === undefined) return { join };
  const isolationLevel = ISOLATION_LEVELS.find((known) => known === String(asked).toLowerCase());
  if (!isolationLevel) throw invalid('isolationLevel', `one of ${ISOLATION_LEVELS.join(', ')}`, asked);
  return { isolationLevel, join };
}

export function runTransaction<DB, T>(
  write: GuardedWrite,
  { isolationLevel }: TransactionOptions,
  work: Work<DB, T>,
  plugins: KyselyPlugin[],
): Promise<T> {
  const { pool, token, depth, guard } = write;
  const begin = { text: isolationLevel ? `begin isolation level ${isolationLevel}` : 'begin' };

  async function transact(session: Session) {
    await startGuarded(session, token, { before: [begin], statement: guard, begins: true, own: true });
    const section = new Section({ session, pool, owner: token.owner, depth });
    const outcome = await section.run(work, plugins);
    // A bare COMMIT succeeds even in a failed transaction; the empty SELECT does not. Its reply
    // also shows whether a backend that was ended had got as far as the COMMIT.
    await section.conclude({ statement: { text: 'select' }, after: [COMMIT], commits: true });
    return outcome;
  }
  return Session.use(pool, transact, depth);
}

export function joinTransaction<DB, T>(
  parent: Section,
  { token, guard }: GuardedWrite,
  { isolationLevel }: TransactionOptions,
  work: Work<DB, T>,
  plugins: KyselyPlugin[],
): Promise<T> {
  const { session } = parent.transaction;
  return parent.nest(async (section) => {
    if (isolationLevel) await requireIsolationLevel(session, isolationLevel);
    let hasSavepoint = false;
    try {
      // The owner is the same, but the keys or the fence's schema need not be, so it has a guard of its own.
      await sendGuard(session, token, { before: [SAVEPOINT], statement: guard, continues: true, own: true });
      hasSavepoint = true;
      const outcome = await section.run(work, plugins);
      await section.conclude({ statement: RELEASE });
      return outcome;
    } catch (error) {
      if (hasSavepoint || !session.failedEarly) {
        // If this fails too, so has the whole transaction, which can then commit nothing.
        await session.send({ before: [ROLLBACK_TO], statement: RELEASE, continues: true }).catch(() => {});
      }
      throw error;
    }
  });
}

async function requireIsolationLevel(session: Session, asked: string): Promise<void> {
  const statement = { text: 'show transaction_isolation', types: AS_TEXT };
  const level = (await session.send({ statement, continues: true })).rows[0]?.transaction_isolation;
  if (level !== asked) throw invalid('isolationLevel', `that of the transaction it joins, '${level}'`, asked);
}
