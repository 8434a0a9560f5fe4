import { expect, test } from 'vitest';
import { failure } from '../../../test/support/failure.ts';
import { connectedLocker, freshKey, proxiesTo, useNodes } from '../../../test/support/lockers.ts';
import { LONG } from '../../../test/support/rivals.ts';

const nodes = useNodes(3);
const LOST = { code: 'LOCK_LOST' };

const newLocker = (path = nodes) => connectedLocker(path, { timeoutMs: 10_000, ...LONG });
const handedOver = async () => JSON.stringify(await (await newLocker()).acquireFenced(freshKey()));

async function expectOneWinner(adoptions) {
  const outcomes = await Promise.allSettled(adoptions);
  expect(outcomes.map(({ reason }) => reason?.code ?? 'adopted').sort()).toEqual(['LOCK_LOST', 'adopted']);
  const winner = outcomes.find(({ value }) => value).value;
  await winner.extend();
  expect(await winner.release()).toBe(true);
}

test.each(['another', 'the same'])('a JSON that was adopted is lost to %s locker', async (which) => {
  const [json, first] = [await handedOver(), await newLocker()];
  const token = await first.adopt(json);
  const second = which === 'another' ? await newLocker() : first;
  expect(await failure(second.adopt(json))).toMatchObject(LOST);
  await token.extend();
  expect(await token.release()).toBe(true);
});

test('of two lockers that race to adopt and each reach some nodes first, one wins', async () => {
  const json = await handedOver();
  const paths = [await proxiesTo(nodes), await proxiesTo(nodes)];
  const lockers = [await newLocker(paths[0]), await newLocker(paths[1])];
  for (const far of [paths[0][0], paths[1][1], paths[1][2]]) far.delay(100, 'requests');
  await expectOneWinner(lockers.map((locker) => locker.adopt(json)));
});

test('of two calls on one locker that race to adopt, one wins', async () => {
  const [json, locker] = [await handedOver(), await newLocker()];
  await expectOneWinner([locker.adopt(json), locker.adopt(json)]);
});

test("an adopter hands on by its own token's JSON, which can be adopted once too", async () => {
  const [original, a, b, c] = [await handedOver(), await newLocker(), await newLocker(), await newLocker()];
  const first = await a.adopt(original);
  const json = JSON.stringify(first);
  expect(JSON.parse(json)).toEqual({ ...JSON.parse(original), adoption: expect.anything() });

  const second = await b.adopt(json);
  for (const used of [original, json]) expect(await failure(c.adopt(used))).toMatchObject(LOST);
  expect(await failure(first.extend())).toMatchObject(LOST);
  const third = await c.adopt(JSON.parse(JSON.stringify(second)));
  expect(third.value).toBe(first.value);
  expect(await third.release()).toBe(true);
});

test('an adopter whose call landed unanswered can repeat it, and nobody else can', async () => {
  const [json, proxies] = [await handedOver(), await proxiesTo(nodes)];
  const [adopter, other] = [await connectedLocker(proxies, LONG), await newLocker()];
  for (const proxy of proxies) proxy.stall('replies');
  expect(await failure(adopter.adopt(json))).toMatchObject({ code: 'NO_QUORUM' });
  for (const proxy of proxies) proxy.resume();
  await adopter.withFenced(freshKey(), () => {});

  expect(await failure(other.adopt(json))).toMatchObject(LOST);
  expect(await (await adopter.adopt(json)).release()).toBe(true);
});
