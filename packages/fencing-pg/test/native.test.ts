import { EventEmitter } from 'node:events';
import { createRequire, registerHooks } from 'node:module';
import { expect, test, vi } from 'vitest';
import { DEPOSIT, token } from '../../../test/support/bank.ts';
import { createFence } from '../src/index.ts';

/** pg's own native client and pool, over a stand-in for the addon, which would need a compiler and libpq. */
function nativePool(query) {
  class Addon extends EventEmitter {
    query = query;
    connect = (_url, done) => done();
    end = (done) => done?.();
  }
  vi.stubGlobal('Addon', Addon);
  const url = 'file:///pg-native.cjs';
  const source = 'module.exports = Addon;';
  const hooks = registerHooks({
    resolve: (name, context, next) => (name === 'pg-native' ? { url, shortCircuit: true } : next(name, context)),
    load: (loaded, context, next) =>
      loaded === url ? { format: 'commonjs', source, shortCircuit: true } : next(loaded, context),
  });
  const { Pool } = createRequire(import.meta.url)('pg').native;
  hooks.deregister();
  return new Pool({ host: '/nowhere', max: 1 });
}

test('pg.native is refused by name, with nothing sent and no connection kept', async () => {
  const query = vi.fn();
  const pool = nativePool(query);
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
