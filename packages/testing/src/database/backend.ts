import type { PGliteInterface } from '@electric-sql/pglite';
import { putMarksAside, restoreMarks } from './guard-marks.ts';

export interface Statement<Result = unknown> {
  readonly text: string;
  send(): Promise<Result>;
}

const SAVEPOINT = 'savepoint test_kit';
const RELEASE = 'release savepoint test_kit';
const UNDO = `rollback to ${SAVEPOINT}; ${RELEASE}`;
/** Lists the inner commits. A setting is rolled back with its transaction, so it shows which of them still stand. */
const STANDING = 'test_kit.commits';
const BEFORE_STATEMENT = 'savepoint test_kit_statement';
/** After such a statement the savepoint before it is gone, or has one of the test's own inside it. */
const TOUCHES_SAVEPOINTS = /\b(savepoint|release|rollback)\b/i;
/** Postgres refuses this inside a savepoint. */
const SET_TRANSACTION = /\bset\s+transaction\b/i;

export const isSqlError = (error: unknown): boolean => 'severity' in Object(error);

/**
 * PGlite's one connection. A transaction that begins inside another can only be a savepoint there, which
 * the outer one's rollback would undo. So its statements are kept, and sent again if that happens.
 */
export class Backend {
  /** Set if an inner commit has been lost, because its statements failed when they were sent again. */
  lostCommit: Error | undefined;
  readonly #exec: PGliteInterface['exec'];
  #depth = 0;
  #serial = 0;
  readonly #innerCommits = new Map<string, readonly Statement[]>();

  constructor(db: PGliteInterface) {
    this.#exec = db.exec.bind(db);
  }

  async begin(text = 'begin'): Promise<void> {
    await this.#exec(this.#depth === 0 ? text : `${SAVEPOINT}; ${putMarksAside(this.#depth)}`);
    this.#depth++;
  }

  /** Commits the innermost transaction, which has sent `statements`. If it cannot, it rolls back and throws. */
  async commit(statements: readonly Statement[]): Promise<void> {
    const id = `[${++this.#serial}]`;
    const note = `select set_config('${STANDING}', concat(current_setting('${STANDING}', true), '${id}'), true)`;
    try {
      // A bare COMMIT would succeed in a transaction that has failed.
      await this.#exec(
        this.#depth === 1 ? 'select; commit' : `${note}; ${restoreMarks(this.#depth - 1)}; ${RELEASE}`,
      );
    } catch (error) {
      await this.rollback();
      throw error;
    }
    if (--this.#depth > 0) this.#innerCommits.set(id, statements);
    else this.#innerCommits.clear();
  }

  async rollback(): Promise<void> {
    await this.#exec(--this.#depth === 0 ? 'rollback' : UNDO);
    await this.redo();
  }

  /**
   * Sends a statement of the innermost transaction. A failed transaction would refuse the statements of those
   * that begin inside it too, so a failure is undone here, and made again if the transaction `hasFailed`.
   */
  async send<Result>(statement: Statement<Result>, hasFailed: boolean): Promise<Result> {
    if (!hasFailed && SET_TRANSACTION.test(statement.text)) return statement.send();
    await this.#exec(BEFORE_STATEMENT);
    if (hasFailed) await this.fail();
    const result = await statement.send().catch(async (error) => {
      if (isSqlError(error)) await this.#exec(`rollback to ${BEFORE_STATEMENT}`);
      throw error;
    });
    if (!TOUCHES_SAVEPOINTS.test(statement.text)) await this.#exec(`release ${BEFORE_STATEMENT}`);
    return result;
  }

  /** Fails the innermost transaction, so that Postgres takes nothing more from it but a rollback. */
  async fail(): Promise<void> {
    await this.#exec('select 1 / 0').catch(() => {});
  }

  /** Runs `work`, which sends `statements`, as one transaction. */
  async transact<T>(statements: readonly Statement[], work: () => Promise<T>): Promise<T> {
    await this.begin();
    const result = await work().catch(async (error) => {
      await this.rollback();
      throw error;
    });
    await this.commit(statements);
    return result;
  }

  /** Sends the statement and undoes it. Resolves to its error, if it has one. */
  async rehearse(statement: Statement): Promise<unknown> {
    await this.#exec(SAVEPOINT);
    const error = await statement.send().then(
      () => undefined,
      (thrown) => thrown,
    );
    await this.#exec(UNDO);
    return error;
  }

  /** Repeats the inner commits that a rollback has undone. */
  async redo(): Promise<void> {
    if (this.#innerCommits.size === 0) return;
    const [result] = await this.#exec(`select current_setting('${STANDING}', true) as ids`);
    const standing = String(result?.rows[0]?.ids);
    const undone = [...this.#innerCommits].filter(([id]) => !standing.includes(id));
    for (const [id] of undone) this.#innerCommits.delete(id);
    if (this.#depth === 0) this.#innerCommits.clear();
    for (const [, statements] of undone) {
      const sendAll = async () => {
        for (const statement of statements) await statement.send();
      };
      // The rest must stand all the same: without a claim among them, a stale token could write.
      await this.transact(statements, sendAll).catch((cause) => {
        const problem =
          'The test kit could not repeat a write that a rollback of the transaction around it had undone';
        this.lostCommit ??= new Error(`${problem}: ${cause.message}`, { cause });
      });
    }
  }
}
