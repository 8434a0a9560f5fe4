import { Redis } from 'ioredis';
import { expect, onTestFinished, test } from 'vitest';
import { until } from '../../../test/servers/index.ts';
import { expectOneWinner } from '../../../test/support/adoptions.ts';
import { failure } from '../../../test/support/failure.ts';
import {
  connectedLocker,
  freshKey,
  onAll,
  proxiesTo,
  untilAnswering,
  untilOnAll,
  useNodes,
} from '../../../test/support/lockers.ts';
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
    for (const proxy of proxies) proxy.stall('replies');
    const adopting = failure(adopter.adopt(json));
    await until(
      'the adoption',
      isOnEveryNode((value) => value.includes('\n')),
    );
    if (state === 'failed') {
      expect(await adopting).toMatchObject({ code: 'NO_QUORUM' });
      for (const proxy of proxies) proxy.resume();
      await adopter.withFenced(freshKey(), () => {});
    }

    await adopter.close();
    await adopting;
    expect(await (await other.acquireFenced(key, { waitMs: 5000 })).release()).toBe(true);
  },
);

test('an adoption that is sent again, after the giver has put its share back, leaves nothing behind', async () => {
  const [[giverPath], [adopterPath]] = [await proxiesTo([nodes[0]]), await proxiesTo([nodes[0]])];
  const client = new Redis(adopterPath.url).on('error', () => {});
  onTestFinished(() => client.disconnect());
  const giver = await newLocker([giverPath, nodes[1], nodes[2]]);
  const adopter = await newLocker([client, nodes[1], nodes[2]]);
  const observer = await newLocker();
  const given = await giver.acquireFenced('a', { mode: 'shared' });
  await untilAnswering(giver, 3);

  // The first node gets the giver's renewal after the adoption. It refuses, and so is sent the share again.
  giverPath.stall('requests');
  await given.extend();
  adopterPath.stall('replies');
  const before = await nodes[0].call('GET', 'lock:a');
  const adopted = await adopter.adopt(JSON.stringify(given));
  await until('the adoption', async () => (await nodes[0].call('GET', 'lock:a')) !== before);
  giverPath.resume();
  await until('both shares', async () => (await observer.inspect('a')).nodes[0].holders.length === 2);

  // The client repeats the unanswered adoption on its next connection.
  adopterPath.cut();
  adopterPath.resume();
  await untilAnswering(adopter, 3);
  await Promise.all([adopted.release(), given.release()]);
  await untilOnAll(nodes, 0, 'EXISTS', 'lock:a');
});
