import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, onTestFinished } from 'vitest';
import { packCheckout, sh } from '../packaging/rig.ts';
import { openBank, token } from '../support/bank.ts';

export const OUT = join(import.meta.dirname, 'out');

// The tests run on the packed tarball. It is unpacked under this folder, from where it finds its peers.
mkdirSync(OUT, { recursive: true });
export const app = mkdtempSync(join(OUT, 'app-'));
afterAll(() => rmSync(app, { recursive: true }));
const installed = join(app, 'node_modules/fenced-redlock');
mkdirSync(installed, { recursive: true });
await sh(installed, ['tar', '-xzf', await packCheckout(app), '--strip-components=1']);
export const { createFence, installSql } = await import(
  createRequire(join(app, 'index.js')).resolve('fenced-redlock/fencing-pg')
);

let keyCount = 0;

/** A bank with a fence that evicts at once, and whose token 1 is current for a key that no other test has. */
export async function openFencedBank(url: string) {
  const bank = await openBank(url);
  const pool = new pg.Pool({ connectionString: url });
  onTestFinished(() => pool.end());
  const fence = createFence({ pool, graceMs: 0 });
  const key = `job:${++keyCount}`;
  const tokenOf = (value: number) => token(value, key);
  await fence.claim(tokenOf(1));

  /** As another process does it: this one knows nothing of the claim. */
  async function supersedeFromElsewhere() {
    const newer = [[key], 2, 'elsewhere'];
    await bank.rows("select fencing.evict($1, $2, $3, now() + interval '1 min')", newer);
    await bank.rows("select fencing.claim($1, $2, $3, now() + interval '1 min')", newer);
  }

  return { ...bank, fence, key, tokenOf, supersedeFromElsewhere };
}
