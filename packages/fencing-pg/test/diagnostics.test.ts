import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { DEPOSIT, token, usePostgres } from '../../../test/support/bank.ts';
import { failure } from '../../../test/support/failure.ts';

const postgres = usePostgres();

function listen(name) {
  const messages: unknown[] = [];
  const listener = (message) => messages.push(message);
  subscribe(name, listener);
  onTestFinished(() => void unsubscribe(name, listener));
  return messages;
}

test("a guard's refusal is published before the call rejects, and a claim's is not", async () => {
  const { fence } = await postgres.openBank();
  await fence.claim(token(2));
  const refusals = listen('fenced-redlock:refusal');
  await failure(fence.claim(token(1)));
  await failure(fence.fencedUpdate(token(2), 'select 1 / 0'));
  expect(refusals).toEqual([]);

  for (const refused of [token(1), token(3)]) {
    for (const write of [
      () => fence.fencedUpdate(refused, DEPOSIT),
      () => fence.fencedTransaction(refused, () => {}),
    ]) {
      const error = await failure(write());
      expect(refusals.splice(0)).toEqual([{ token: refused, error }]);
    }
  }
});

test("another token's refusal inside a transaction is not blamed on the transaction's own", async () => {
  const { fence } = await postgres.openBank();
  await fence.claim(token(2));
  const refusals = listen('fenced-redlock:refusal');
  await failure(fence.fencedTransaction(token(2), () => fence.fencedUpdate(token(1), DEPOSIT)));
  await failure(fence.fencedUpdate(token(2), "select fencing.guard('{account:1}', 1, 'owner-1')"));
  expect(refusals).toMatchObject([{ token: token(1) }]);
});

test('an eviction is published with the backends that it ended, and a wait that ends by itself is not', async () => {
  const { fence, admin, hold, untilWaiting } = await postgres.openBank({ graceMs: 20_000 });
  const evictions = listen('fenced-redlock:eviction');
  const brief = await hold(token(1));
  const patient = fence.claim(token(2), { timeoutMs: 40_000 });
  await untilWaiting();
  await brief.query('commit');
  await patient;
  const frozen = await hold(token(3));
  await admin.fence.claim(token(4));
  expect(evictions).toEqual([{ token: token(4), pids: [frozen.pid] }]);
});

test('a backend that is slow to end is published once', async () => {
  const { fence, hold, rows } = await postgres.openBank({ graceMs: 0 });
  const evictions = listen('fenced-redlock:eviction');
  const { pid } = await hold(token(1));
  const signal = (name) => rows(`copy (select where false) to program 'kill -${name} ${pid}'`);
  await signal('STOP');
  const claim = fence.claim(token(2), { timeoutMs: 40_000 });
  await until('an eviction', () => evictions.length > 0);
  // Long enough for the claim to try several more times.
  await sleep(400);
  await signal('CONT');
  await claim;
  expect(evictions).toEqual([{ token: token(2), pids: [pid] }]);
});

test('claims and each kind of write are traced, with their outcomes', async () => {
  const { fence } = await postgres.openBank();
  const claims = listen('tracing:fenced-redlock:claiming:asyncEnd');
  const writes = listen('tracing:fenced-redlock:writing:asyncEnd');
  await fence.claim(token(2));
  const refusal = await failure(fence.claim(token(1)));
  const error = await failure(fence.fencedUpdate(token(1), DEPOSIT));
  await fence.fencedTransaction(token(2), ({ db }) => fence.guard(token(2), db).then(() => 'done'));
  expect(claims).toEqual([{ token: token(2) }, { token: token(1), error: refusal }]);
  expect(writes).toEqual([
    { token: token(1), method: 'fencedUpdate', error },
    { token: token(2), method: 'guard' },
    { token: token(2), method: 'fencedTransaction', result: 'done' },
  ]);
});

test('a caller that evicts its own transaction is told so', async () => {
  const { fence, balance } = await postgres.openBank({ graceMs: 0, poolConfig: { max: 1 } });
  await fence.claim(token(1));
  const transaction = fence.fencedTransaction(token(1), async ({ query }) => {
    await query(DEPOSIT);
    await fence.claim(token(2));
  });
  await expect(transaction).rejects.toMatchObject({
    code: 'ROLLED_BACK',
    message: expect.stringContaining('this process locked "account:1" again'),
  });
  expect(await balance()).toBe(0);
});
