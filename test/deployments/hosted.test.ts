import { describe, expect } from 'vitest';
import { follow, QUIRKS, startImitation, until } from '../servers/index.ts';
import { failure } from '../support/failure.ts';
import { expectKeptThrough, LONG, RECOVERY_MS } from '../support/rivals.ts';
import { test } from '../support/stage.ts';
import { addDocumentedUser } from './acl-rules.ts';
import { expectEveryKind } from './every-kind.ts';
import { expectMainJob } from './main-job.ts';

async function imitate(stage, quirk) {
  const [server] = await stage.nodes(1);
  return { server, endpoint: await stage.own(startImitation(server, QUIRKS[quirk])) };
}

describe.concurrent.each(Object.keys(QUIRKS))('a server with the quirk %s', (quirk) => {
  test('does the main job with default options', async ({ stage }) => {
    const { endpoint } = await imitate(stage, quirk);
    await expectMainJob(stage.newLocker([endpoint]), stage.newLocker([endpoint]));
  });

  test('has sharers, permits, a leader, a watcher and a minimum hold', async ({ stage }) => {
    const { endpoint } = await imitate(stage, quirk);
    await expectEveryKind(stage.newLocker([endpoint], LONG), stage.newLocker([endpoint], LONG));
  });

  test('has one holder through a flush', async ({ stage }) => {
    const { server, endpoint } = await imitate(stage, quirk);
    const [holder, rival] = [0, 1].map(() => stage.newLocker([endpoint], { recoveryMs: RECOVERY_MS }));
    await rival.withFenced('{a}warm-up', () => {});
    await expectKeptThrough(() => server.call('FLUSHDB'), await holder.acquireFenced('{a}', LONG), rival);
  });
});

describe.concurrent('one endpoint that wants one slot for each script', () => {
  test('refuses keys in different slots with a word on hash tags', async ({ stage }) => {
    const { endpoint } = await imitate(stage, 'oneSlotPerScript');
    expect(await failure(stage.newLocker([endpoint]).acquireFenced(['a', 'b']))).toMatchObject({
      code: 'INVALID_ARGUMENT',
      message: expect.stringContaining('hash tag'),
    });
  });

  test('still takes any keys together under a prefix with a hash tag', async ({ stage }) => {
    const { endpoint } = await imitate(stage, 'oneSlotPerScript');
    const token = await stage.newLocker([endpoint], { prefix: '{lock}:' }).acquireFenced(['a', 'b']);
    expect(await token.release()).toBe(true);
  });
});

test.concurrent('without INFO, a locker that starts on a demoted master follows the address to the new one', async ({
  stage,
}) => {
  const servers = await stage.nodes(2, { local: true, args: ['--repl-diskless-sync-delay', '0'] });
  const [demoted, promoted] = servers;
  await follow(demoted, promoted);
  const [url] = await Promise.all(servers.map((server) => addDocumentedUser(server)));
  const [address] = await stage.proxies([{ url }]);

  const acquiring = stage.newLocker([address], { recoveryMs: 1000 }).acquireFenced('a');
  acquiring.catch(() => {});
  await until('a call to the demoted master', async () =>
    /cmdstat_eval/.test(await demoted.call('INFO', 'commandstats')),
  );
  address.retarget(promoted);
  const { owner } = await acquiring;
  expect(await promoted.call('GET', 'lock:a')).toBe(owner);
});
