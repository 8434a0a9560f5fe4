import { Redis } from 'ioredis';
import { expect, onTestFinished, test, vi } from 'vitest';
import { failure } from '../../../test/support/failure.ts';
import { connectedLocker, found, lockerOn, useNodes } from '../../../test/support/lockers.ts';

// Vitest fails the run on an uncaught exception, which is what these tests guard against most of all.

const nodes = useNodes(3);

async function readyClient() {
  const client = new Redis(nodes[0].url);
  onTestFinished(() => client.disconnect());
  await client.ping();
  return client;
}

const breakClient = (client) =>
  vi.spyOn(client, 'sendCommand').mockImplementation(() => {
    throw new Error('broken by a wrapper');
  });

test('a client that throws at once is an outage with that cause, which ends when it is mended', async () => {
  const client = await readyClient();
  const locker = await connectedLocker([client]);
  const broken = breakClient(client);
  expect(await failure(locker.tryAcquireFenced('a'))).toMatchObject({
    code: 'NO_QUORUM',
    message: expect.stringContaining('broken by a wrapper'),
  });
  broken.mockRestore();
  expect(await (await locker.acquireFenced('a')).release()).toBe(true);
});

test.each(['from the start', 'later'])('one client of three that throws %s costs nothing', async (when) => {
  const client = await readyClient();
  await found(nodes);
  const path = [client, nodes[1], nodes[2]];
  if (when === 'from the start') breakClient(client);
  const locker = when === 'later' ? await connectedLocker(path) : lockerOn(path);
  if (when === 'later') breakClient(client);
  expect(await (await locker.acquireFenced('a')).release()).toBe(true);
  await locker.close();
});
