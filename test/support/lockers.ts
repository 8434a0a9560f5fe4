import { createLocker } from '@fenced-redlock/lock';
import { afterAll, afterEach, beforeAll, onTestFinished, vi } from 'vitest';
import { startNodes, startProxy, until } from '../servers/index.ts';

export const COUNTERS = 'lock:\0counters';
export const LINE = 'lock:\0line';

let serial = 0;
export const freshKey = () => `key-${++serial}`;

/** Starts nodes for one test file. After each test they are all running and empty again. */
export function useNodes(count) {
  const nodes = [];
  beforeAll(async () => {
    nodes.push(...(await startNodes(count)));
  });
  afterEach(async () => {
    vi.restoreAllMocks();
    for (const node of nodes) {
      await (node.running ? node.thaw() : node.restart());
      await node.call('FLUSHALL');
    }
  });
  afterAll(() => Promise.all(nodes.map((node) => node.stop())));
  return nodes;
}

/** A locker over servers or proxies, closed after the test. */
export function lockerOn(servers, options = {}) {
  const locker = createLocker({ nodes: servers.map((server) => server.url ?? server), ...options });
  onTestFinished(() => locker.close());
  return locker;
}

/** A locker that has reached every one of its nodes. */
export async function connectedLocker(servers, options = {}) {
  const locker = lockerOn(servers, options);
  await untilAnswering(locker, servers.length);
  return locker;
}

export const untilAnswering = (locker, count) =>
  until(`${count} nodes to answer`, async () => {
    const { nodes } = await locker.inspect('probe');
    return nodes.filter(({ state }) => state !== 'unknown').length === count;
  });

export async function proxiesTo(nodes) {
  const proxies = await Promise.all(nodes.map((node) => startProxy(node.url)));
  onTestFinished(async () => {
    await Promise.all(proxies.map((proxy) => proxy.stop()));
  });
  return proxies;
}

export const onAll = (nodes, ...command) => Promise.all(nodes.map((node) => node.call(...command)));

export const untilOnAll = (nodes, expected, ...command) =>
  until(
    `${command.join(' ')} to be ${expected}`,
    async () => (await onAll(nodes, ...command)).every((reply) => reply === expected),
    5000,
  );

export const untilNothingLeft = (nodes) => untilOnAll(nodes, 0, 'EXISTS', 'lock:a', LINE);

export const untilWaiters = (locker, key, count) =>
  until(`${count} waiters`, async () => {
    const { nodes } = await locker.inspect(key);
    return nodes.every((node) => node.waiters === count);
  });

export const aborted = (signal) => until('the signal', () => signal.aborted).then(() => signal.reason);

/** Shifts this process's wall clock until the test ends. */
export function shiftClock(ms) {
  const start = Date.now() - performance.now() + ms;
  return vi.spyOn(Date, 'now').mockImplementation(() => Math.floor(start + performance.now()));
}

export const blockEventLoop = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

/** How often the node has run the commands that match `pattern`, in scripts too. */
export async function commandCalls(node, pattern) {
  const stats = await node.call('INFO', 'commandstats');
  const counts = stats.matchAll(new RegExp(`cmdstat_(?:${pattern}):calls=(\\d+)`, 'g'));
  return [...counts].reduce((sum, [, calls]) => sum + Number(calls), 0);
}

export const scriptCalls = (node) => commandCalls(node, 'eval|evalsha');
