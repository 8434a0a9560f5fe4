import { expect, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { expectOneWinner } from '../../../test/support/adoptions.ts';
import { failure } from '../../../test/support/failure.ts';
import { connectedLocker, freshKey, onAll, proxiesTo, useNodes } from '../../../test/support/lockers.ts';
import { LONG } from '../../../test/support/rivals.ts';

const nodes = useNodes(3);
const LOST = { code: 'LOCK_LOST' };

const newLocker = (path = nodes) => connectedLocker(path, { timeoutMs: 10_000, ...LONG });
const handedOver = async () => JSON.stringify(await (await newLocker()).acquireFenced(freshKey()));

test('of two lockers that race to adopt and each reach some nodes first, one wins', async () => {
  const json = await handedOver();
  const paths = [await proxiesTo(nodes), await proxiesTo(nodes)];
  const lockers = [await newLocker(paths[0]), await newLocker(paths[1])];
  for (const far of [paths[0][0], paths[1][1], paths[1][2]]) far.delay(100, 'requests');
  await expectOneWinner(lockers.map((locker) => locker.adopt(json)));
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

test.each(['in flight', 'failed'])(
  'closing frees the key of an adoption that has landed and is %s',
  async (state) => {
    const [json, proxies] = [await handedOver(), await proxiesTo(nodes)];
    const [adopter, other] = [await connectedLocker(proxies, LONG), await newLocker()];
    const [key] = JSON.parse(json).keys;
    const isOnEveryNode = (isSo) => async () => (await onAll(nodes, 'GET', `lock:${key}`)).every(isSo);
    for (const proxy of proxies) proxy.delay(state === 'failed' ? 1500 : 500, 'replies');
    const adopting = failure(adopter.adopt(json));
    await until(
      'the adoption',
      isOnEveryNode((value) => value.includes('\n')),
    );
    if (state === 'failed') {
      expect(await adopting).toMatchObject({ code: 'NO_QUORUM' });
      for (const proxy of proxies) proxy.delay(0, 'replies');
      await adopter.withFenced(freshKey(), () => {});
    }

    await adopter.close();
    await adopting;
    expect(await (await other.acquireFenced(key, { waitMs: 5000 })).release()).toBe(true);
  },
);
