import { createRequire, registerHooks } from 'node:module';
import { expect, test, vi } from 'vitest';

// This gives pg's own native client and pool a stand-in for the addon. Importing pg looks for it, once.
const url = import.meta.resolve('./native-addon.cjs');
registerHooks({
  resolve: (name, context, next) =>
    name === 'pg-native' ? { url, shortCircuit: true } : next(name, context),
});
const { default: pg } = await import('pg');
const { DEPOSIT, token } = await import('../../../test/support/bank.ts');
const { createFence } = await import('../src/index.ts');

test('pg.native is refused by name, with nothing sent and no connection kept', async () => {
  const query = vi.fn();
  createRequire(url)('./native-addon.cjs').prototype.query = query;
  const pool = new pg.native.Pool({ host: '/nowhere', max: 1 });
  const fence = createFence({ pool });
  const refusal = { code: 'INVALID_ARGUMENT', message: expect.stringContaining('pg.native') };
  await expect(fence.install()).rejects.toMatchObject(refusal);
  await expect(fence.claim(token(1))).rejects.toMatchObject(refusal);
  await expect(fence.fencedUpdate(token(1), DEPOSIT)).rejects.toMatchObject(refusal);
  await expect(fence.fencedTransaction(token(1), () => {})).rejects.toMatchObject(refusal);
  const client = await pool.connect();
  await expect(fence.guard(token(1), client)).rejects.toMatchObject(refusal);
  client.release();
  expect(query).not.toHaveBeenCalled();
  await pool.end();
});
