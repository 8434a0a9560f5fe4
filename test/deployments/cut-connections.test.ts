import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { describe, expect } from 'vitest';
import { HOST } from '../servers/ports.ts';
import { LONG } from '../support/rivals.ts';
import { test } from '../support/stage.ts';
import { clientOn } from './rig.ts';

// If node-redis 5 is given a command in the turn in which its socket closes, it writes the command to the dead
// socket and goes on waiting for the reply. From then on each reply reaches the call before its own, and a
// client that sends a handshake never becomes ready again.

/** On a real network a new connection takes longer than one turn of the event loop. A slow lookup does that here. */
const SLOW_TO_CONNECT = {
  autoSelectFamily: false,
  lookup: (_name, _options, found) => setTimeout(found, 10, null, HOST, 4),
};

describe.each(['node-redis 5', 'node-redis'])(
  'a connection of %s that is cut as a call is sent',
  (library) => {
    test.for([
      { handshake: 'with', options: {} },
      { handshake: 'without', options: { disableClientInfo: true } },
    ])('grants no held key, and free ones again, $handshake a handshake', async ({ options }, { stage }) => {
      const [node] = await stage.nodes(1);
      const [proxy] = await stage.proxies([node]);
      const place = { url: `redis://localhost:${proxy.port}` };
      const client = await clientOn(stage, library, place, { ...options, socket: SLOW_TO_CONNECT });
      const locker = await stage.runningLocker([client]);
      await stage.newLocker([node]).acquireFenced('held', LONG);
      const tryKey = (key) => locker.tryAcquireFenced(key).catch(() => null);

      for (let turns = 0; turns < 4; turns++) {
        proxy.cut();
        for (let i = 0; i < turns; i++) await nextTurn();
        const tries = [];
        for (let i = 0; i < 5; i++) {
          tries.push(tryKey('held'));
          await sleep(20);
          tryKey(`spare-${turns}-${i}`);
          await sleep(20);
        }
        expect((await Promise.all(tries)).filter(Boolean), 'second holders').toEqual([]);
        expect(await (await locker.acquireFenced(`free-${turns}`)).release()).toBe(true);
      }
    });
  },
);
