import { expect } from 'vitest';
import { startScript } from '../servers/index.ts';
import { test } from '../support/stage.ts';

test('ten processes that start together on blank nodes all get a lock at their first try', async ({
  stage,
}) => {
  const nodes = (await stage.nodes(3)).map(({ url }) => url);
  const script = new URL('../support/lock-once.ts', import.meta.url);
  const processes = await Promise.all(
    Array.from({ length: 10 }, (_, i) =>
      stage.own(startScript(script, { nodes, key: `key-${i}`, timeoutMs: 5000 })),
    ),
  );
  await Promise.all(processes.map((one) => one.receive()));
  for (const one of processes) one.send('go');
  expect(await Promise.all(processes.map((one) => one.receive()))).toEqual(Array(10).fill('held'));
});
