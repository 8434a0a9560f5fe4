import { once } from 'node:events';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { createFence } from '@fenced-redlock/fencing-pg';
import { createLocker } from '@fenced-redlock/lock';
import pg from 'pg';
import { beforeAll, test } from 'vitest';
import { createWebSocketStream, WebSocketServer } from 'ws';
import { startNodes, startPostgres, startScript, stopAll } from '../servers/index.ts';
import { addAccounts } from '../support/accounts.ts';
import { STACKS } from './stacks.ts';

let nodes;
let postgres;
let webSocketPort;

beforeAll(async () => {
  const servers = await startNodes(1);
  nodes = servers.map(({ url }) => url);
  postgres = await startPostgres();
  // Neon's driver speaks Postgres's protocol over a WebSocket.
  const gateway = new WebSocketServer({ host: '127.0.0.1', port: 0 }).on('connection', (socket) => {
    const stream = createWebSocketStream(socket);
    pipeline(stream, connect(postgres.port, '127.0.0.1'), stream, () => socket.close());
  });
  await once(gateway, 'listening');
  webSocketPort = gateway.address().port;
  return () => {
    gateway.close();
    return stopAll([...servers, postgres]);
  };
});

test.concurrent.for(Object.keys(STACKS))(
  "the README's program runs, and a frozen process writes nothing, on %s",
  { timeout: 120_000 },
  async (stack, { expect, onTestFinished }) => {
    const url = await postgres.createDatabase();
    const pool = new pg.Pool({ connectionString: url });
    onTestFinished(() => pool.end());
    await addAccounts(pool, { 1: 100 });
    const fence = createFence({ pool });
    await using locker = createLocker({ nodes, fence });
    const input = { stack, url, nodes, key: stack, webSocketPort };
    await using application = startScript(new URL('application.ts', import.meta.url), input);

    async function overtake(key) {
      expect(await application.receive()).toBe('pausing');
      await using token = await locker.acquireFenced(key, { waitMs: 40_000 });
      await fence.fencedUpdate(token, 'update accounts set balance = balance + 100');
      application.thaw();
      return await application.receive();
    }

    expect(await application.receive()).toEqual({
      declined: 'declined',
      unclaimed: 'UNCLAIMED_TOKEN',
      seen: [{ balance: 110 }],
    });
    expect(await overtake(stack)).toBe('STALE_TOKEN');
    expect(await overtake(`${stack}:second`)).toMatch(/^(ROLLED_BACK|OUTCOME_UNKNOWN)$/);
    expect(await application.receive()).toBe('committed');
    expect(await application.exited).toBe(0);
    expect((await pool.query('select balance from accounts')).rows).toEqual([{ balance: 311 }]);
  },
);
