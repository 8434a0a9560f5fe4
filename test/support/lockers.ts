import { createLocker } from '@fenced-redlock/lock';
import { afterAll, afterEach, beforeAll, beforeEach, onTestFinished, vi } from 'vitest';
import { startNodes, startProxy, until } from '../servers/index.ts';

export const COUNTERS = 'lock:\0counters';
export const LINE = 'lock:\0places';
export const WAITING_LOCKERS = 'lock:\0lockers';
/** What a node has once a locker has used it and holds nothing, in order. */
export const OWN_KEYS = [COUNTERS, 'lock:\0{identity}lists', 'lock:\0{identity}mark'];

let serial = 0;
export const freshKey = () => `key-${++serial}`;

/** Starts nodes for one test file. Each test finds them all running and empty. */
export function useNodes(count) {
  const nodes = [];
  beforeAll(async () => {
    nodes.push(...(await startNodes(count)));
  });
  // Not after each test: its lockers are still open then, and would put their leases and marks back.
  beforeEach(() => onAll(nodes, 'FLUSHALL').then(() => {}));
  afterEach(async () => {
    vi.restoreAllMocks();
    for (const node of nodes) await (node.running ? node.thaw() : node.restart());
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

/** Marks new nodes, so that a locker that cannot reach them all need not wait for a recovery. */
export async function found(servers) {
  await (await connectedLocker(servers)).close();
}

/** Writes the first place in line for a key, as a locker would whose heartbeat lasts `lifeMs`. */
export async function addPlace(nodes, key, lifeMs, ...moreFields) {
  const channel = 'fenced-redlock:elsewhere';
  const fields = [`lock:${key}`, `w0.1@${channel}`, 'exclusive', 0, 0, 1, 'elsewhere', 0, ...moreFields, ''];
  await onAll(nodes, 'ZADD', WAITING_LOCKERS, Date.now() + lifeMs, channel);
  await onAll(nodes, 'ZADD', LINE, 0, fields.join('\0'));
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
