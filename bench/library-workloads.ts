// Transactions of the database libraries, through the drivers that their tests use.
import type { Workload } from './assignment.ts';
import { type Bank, openBank } from './database.ts';

type Handle = Parameters<Bank['fence']['guard']>[1];

interface Library {
  transaction(work: (handle: Handle, run: (sql: string) => Promise<unknown>) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

/** One transaction that deposits in each of so many accounts, each under its own token. */
const depositing =
  (accounts: number, { isGuarded }: { isGuarded: boolean }): Workload =>
  async (job) => {
    const { fence, idOf, claimTokens } = await openBank(job, accounts);
    const tokens = await claimTokens();
    const { SUPPORTED } = await import(new URL('../test/libraries/libraries.js', import.meta.url).href);
    const library: Library = await SUPPORTED[job.library](job.database);
    job.defer(library.close);
    return () =>
      library.transaction(async (handle, run) => {
        if (isGuarded) for (const token of tokens) await fence.guard(token, handle);
        for (const account of tokens.keys()) {
          await run(`update accounts set balance = balance + 1 where id = ${idOf(account)}`);
        }
      });
  };

export const LIBRARY_WORKLOADS = {
  guarded1: depositing(1, { isGuarded: true }),
  unguarded1: depositing(1, { isGuarded: false }),
  guarded20: depositing(20, { isGuarded: true }),
  unguarded20: depositing(20, { isGuarded: false }),
};
