import { describe, expect, test } from 'vitest';
import { DEPOSIT } from '../support/bank.ts';
import { failure } from '../support/failure.ts';
import { KINDS, PATIENT, writesUnder } from '../support/kinds.ts';
import { untilWaiters } from '../support/lockers.ts';
import { useServers } from '../support/processes.ts';

const { newLocker, newBank } = useServers(3);
const SHARING = ['shared', 'permit'];

describe.each(SHARING)('a %s token', (kind) => {
  test('shuts out the writer before it, and is shut out by the writer after it', async () => {
    const { fence } = await newBank();
    const locker = newLocker({ fence, ...PATIENT });
    const key = `in turn ${kind}`;
    const writer = await locker.withFenced(key, (token) => token);
    const sharers = [];
    for (let i = 0; i < 2; i++) sharers.push(await locker.acquireFenced(key, KINDS[kind]));
    expect(await writesUnder(fence, writer, ...sharers)).toEqual(['STALE_TOKEN', 'written', 'written']);

    const waiting = locker.acquireFenced(key);
    await untilWaiters(locker, key, 1);
    await sharers[0].release();
    expect(await writesUnder(fence, sharers[1])).toEqual(['written']);
    await sharers[1].release();
    const next = await waiting;
    expect(await writesUnder(fence, ...sharers, next)).toEqual(['STALE_TOKEN', 'STALE_TOKEN', 'written']);

    // Sharing the key again brings none of the earlier tokens back.
    await next.release();
    const again = await locker.acquireFenced(key, KINDS[kind]);
    expect(await writesUnder(fence, again, writer, next, ...sharers)).toEqual([
      'written',
      ...Array(4).fill('STALE_TOKEN'),
    ]);
  });

  test('is issued above a fence that is far ahead of the nodes', async () => {
    const { fence } = await newBank();
    const key = `ahead ${kind}`;
    const writer = { keys: [key], value: (Date.now() + 3_600_000) * 1000, owner: 'a wrong clock' };
    await fence.claim(writer);
    const lockers = [0, 1].map(() => newLocker({ fence, ...PATIENT }));
    const sharers = await Promise.all(lockers.map((locker) => locker.acquireFenced(key, KINDS[kind])));
    expect(await writesUnder(fence, writer, ...sharers)).toEqual(['STALE_TOKEN', 'written', 'written']);
  });

  test('never passes for an exclusive one', async () => {
    const { fence, client, balance } = await newBank();
    const locker = newLocker({ fence, ...PATIENT, prefix: `${kind}:` });
    const token = await locker.acquireFenced('account:1', KINDS[kind]);
    const { keys, value, owner } = token;
    const stripped = { keys, value, owner };
    for (const given of [stripped, { ...stripped, mode: 'exclusive' }]) {
      for (const call of [fence.fencedUpdate(given, DEPOSIT), fence.claim(given), locker.adopt(given)].map(
        failure,
      )) {
        expect(await call).toMatchObject({ code: 'INVALID_ARGUMENT' });
      }
    }
    const sql = await client();
    for (const name of ['guard', 'claim']) {
      const call = sql.query(`select fencing.${name}($1::text[], $2::bigint, $3::text)`, [
        keys,
        value,
        owner,
      ]);
      await expect(call).rejects.toThrow(/shared/);
    }

    const table = { table: 'accounts', key: ['account:', { column: 'id' }] };
    await fence.protect(table);
    expect(await writesUnder(fence, token)).toEqual(['UNGUARDED_WRITE']);
    expect(await balance()).toBe(100);
    await fence.protect({ ...table, allowShared: true });
    expect(await writesUnder(fence, token)).toEqual(['written']);
  });
});

test("sharers and permits come and go without waiting for, or ending, a sharer's transaction", async () => {
  const { fence, balance } = await newBank({ graceMs: 10 });
  const [one, other] = [0, 1].map(() => newLocker({ fence, ...PATIENT }));
  const [sharer, holder] = [
    await one.acquireFenced('busy', KINDS.shared),
    await one.acquireFenced('busy', KINDS.permit),
  ];
  const visit = (options) => other.withFenced('busy', options, (token) => fence.fencedUpdate(token, DEPOSIT));

  await fence.fencedTransaction(sharer, () =>
    fence.fencedTransaction(holder, async ({ query }) => {
      await query('insert into accounts values (2, 7)');
      await Promise.all(Array.from({ length: 20 }, (_, i) => visit(KINDS[SHARING[i % 2]])));
    }),
  );
  expect([await balance(1), await balance(2)]).toEqual([120, 7]);
});
