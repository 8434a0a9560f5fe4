// Seeded properties of the format between the client and the batch script.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { connectedLocker, useNodes } from '../../../test/support/lockers.ts';
import { decode } from '../src/store/redis/codec.ts';

const nodes = useNodes(1);

/** Any text that is allowed, and often the characters that mean something in our values, in Lua or in JSON. */
const text = fc
  .array(
    fc.oneof(
      fc.constantFrom('\n', '\n=', '=1', '/', ',', '@', '%s', '"', '\\', 'shared:', '{', '}', '\x01', '~'),
      fc.string({ unit: 'binary', maxLength: 4 }),
    ),
    { maxLength: 6 },
  )
  .map((parts) => parts.join('').replaceAll('\0', ''));

const call = fc.record({
  keys: fc.array(text, { minLength: 1, maxLength: 3 }),
  access: fc.constantFrom({}, {}, { mode: 'shared' }, { limit: 3, weight: 3 }, { limit: 40, weight: 40 }),
  ttlMs: fc.constantFrom(100_000, 200_000, 300_000),
  label: text.map((label) => `${label.replaceAll('\n', '')}.`),
  isBlocked: fc.boolean(),
});

test('each call of one tick gets its own keys, arguments and answer, whatever it is batched with', async () => {
  const locker = await connectedLocker(nodes, { timeoutMs: 30_000 });
  let serial = 0;

  async function check({ keys: texts, access, ttlMs, label, isBlocked }) {
    const isExclusive = Object.keys(access).length === 0;
    const keys = texts.slice(0, isExclusive ? 3 : 1).map((one) => `${one}#${serial++}`);
    const key = keys.at(-1);
    const blocker = isBlocked && (await locker.acquireFenced(key, { ttlMs, label }));
    const options = { ...access, ttlMs, label, waitMs: 0 };
    const token = await locker.acquireFenced(keys, options).catch((error) => error);
    if (blocker) {
      expect(token).toMatchObject({ code: 'LOCK_BUSY', holder: { owner: blocker.owner, label } });
      expect(await blocker.release()).toBe(true);
      return;
    }

    expect(token.permits?.length).toBe(access.weight);
    const [holder] = (await locker.inspect(key)).holders;
    expect(holder).toMatchObject({ owner: token.owner, label, token: token.value });
    expect(holder.remainingMs).toBeGreaterThan(ttlMs - 100_000);
    expect(holder.remainingMs).toBeLessThanOrEqual(ttlMs);
    await token.extend(400_000);
    expect(await token.release()).toBe(true);
    expect(await locker.inspect(key)).toMatchObject({ state: 'free' });
  }

  const batch = fc.array(call, { minLength: 1, maxLength: 60, size: 'max' });
  await fc.assert(
    fc.property(batch, async (calls) => void (await Promise.all(calls.map(check)))),
    { seed: 1, numRuns: 60 },
  );
});

test("nothing but a batch's own reply is taken for it", async () => {
  const serial = fc.integer({ min: 2 ** 32, max: 2 ** 41 });
  const refusal = (to) => `[${to},5000,1,{"type":"refused"}]`;
  const others = (own) => [own + 1, `${own}0`, refusal(own + 1), refusal(`${own}0`), refusal(`1${own}`)];
  await fc.assert(
    fc.property(serial, fc.jsonValue(), (own, stranger) => {
      for (const reply of [stranger, ...others(own)]) expect(decode(reply, own)).toBeUndefined();
      for (const reply of [own, `${own}`, BigInt(own)]) expect(decode(reply, own)).toEqual({ answers: [] });
      expect(decode(Buffer.from(refusal(own)), own)).toEqual({
        nodeTimeMs: 5,
        answers: [undefined, { type: 'refused' }],
      });
    }),
    { seed: 1, numRuns: 300 },
  );
});
