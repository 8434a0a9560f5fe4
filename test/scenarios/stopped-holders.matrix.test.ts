import { expect, test } from 'vitest';
import { SET_BALANCE } from '../support/bank.ts';
import { failure } from '../support/failure.ts';
import { KINDS, PATIENT, writesUnder } from '../support/kinds.ts';
import { useServers } from '../support/processes.ts';

const { newLocker, newProcess, newBank } = useServers(3);

test.each([
  { old: 'a writer', next: 'a sharer', held: {}, wanted: KINDS.shared },
  { old: 'a sharer', next: 'a writer', held: KINDS.shared, wanted: {} },
  { old: "a permit's holder", next: 'a writer', held: KINDS.permit, wanted: {} },
  { old: "a permit's holder", next: 'its next', held: { limit: 1 }, wanted: { limit: 1 } },
])('$old that is frozen in a transaction is shut out by $next', async ({ old, next, held, wanted }) => {
  const { url, fence, balance } = await newBank({ graceMs: 50 });
  const key = `${old}, ${next}`;
  const frozen = await newProcess(url);
  await frozen.call('acquire', key, 1500, held);
  await frozen.call('beginWrite', SET_BALANCE, [110]);
  frozen.freeze();
  const token = await newLocker({ fence, ...PATIENT }).acquireFenced(key, wanted);
  await fence.fencedUpdate(token, SET_BALANCE, [(await balance()) + 50]);

  frozen.thaw();
  expect(await failure(frozen.call('commit'))).toMatchObject({ code: 'ROLLED_BACK' });
  expect(await failure(frozen.call('fencedUpdate', SET_BALANCE, [110]))).toMatchObject({
    code: 'STALE_TOKEN',
  });
  expect(await balance()).toBe(150);
});

test.each([
  ['released it', (job) => job.call('release')],
  ['was killed while it held it', () => {}],
])('minHoldMs keeps the key from others after a process that %s has gone', async (key, finish) => {
  const { url, fence } = await newBank();
  const job = await newProcess(url);
  const next = newLocker({ fence, waitMs: 30_000 });
  const startedAt = performance.now();
  const token = await job.call('acquire', key, 1000, { minHoldMs: 2500 });
  await finish(job);
  await job.stop();
  await next.acquireFenced(key);
  expect(performance.now() - startedAt).toBeGreaterThanOrEqual(2490);
  expect(await writesUnder(fence, token)).toEqual(['STALE_TOKEN']);
});
