import { setTimeout as sleep } from 'node:timers/promises';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { expect, onTestFinished, test } from 'vitest';
import { until } from '../test/servers/index.ts';
import { DEPOSIT, token, usePostgres } from '../test/support/bank.ts';
import { failure } from '../test/support/failure.ts';
import { connectedLocker, onAll, untilAnswering, useNodes } from '../test/support/lockers.ts';
import { recordLockMetrics } from './metrics.ts';

const nodes = useNodes(3);
const postgres = usePostgres();

class OnDemandReader extends MetricReader {
  async onShutdown() {}
  async onForceFlush() {}
}

function startRecording() {
  const reader = new OnDemandReader();
  const stop = recordLockMetrics(new MeterProvider({ readers: [reader] }).getMeter('locks'));
  onTestFinished(stop);
  async function collect() {
    const { metrics } = (await reader.collect()).resourceMetrics.scopeMetrics[0];
    return Object.fromEntries(metrics.map(({ descriptor, dataPoints }) => [descriptor.name, dataPoints]));
  }
  return { stop, collect };
}

test('waits, holds, losses and node failures reach OpenTelemetry', async () => {
  const locker = await connectedLocker(nodes, { timeoutMs: 15_000, ttlMs: 60_000 });
  const { stop, collect } = startRecording();

  const first = await locker.acquireFenced('key');
  const waiting = locker.acquireFenced('key');
  await sleep(60);
  await first.release();
  const second = await waiting;
  await onAll(nodes, 'DEL', `lock:${second.keys[0]}`);
  await expect(second.extend()).rejects.toMatchObject({ code: 'LOCK_LOST' });
  await nodes[0].kill();
  await untilAnswering(locker, 2);
  stop();
  await locker.withFenced('not counted', () => {});

  const long = expect.toSatisfy((ms) => ms >= 50);
  expect(await collect()).toMatchObject({
    'lock.wait.duration': [{ value: { count: 2, max: long } }],
    'lock.hold.duration': [{ value: { count: 1, max: long } }],
    'lock.losses': [{ value: 1, attributes: { reason: 'gone' } }],
    'lock.node.failures': [{ value: 1, attributes: { node: new URL(nodes[0].url).host } }],
  });
});

test('refused writes and evictions are counted', async () => {
  const { fence, hold } = await postgres.openBank({ graceMs: 10 });
  const { collect } = startRecording();
  await hold(token(1));
  await fence.claim(token(2));
  await failure(fence.fencedUpdate(token(1), DEPOSIT));
  expect(await collect()).toMatchObject({
    'fence.evictions': [{ value: 1 }],
    'fence.refusals': [{ value: 1, attributes: { 'error.type': 'STALE_TOKEN' } }],
  });
});

test('a locker with another list of nodes is counted', async () => {
  await (await connectedLocker(nodes)).withFenced('key', () => {});
  const { collect } = startRecording();
  await connectedLocker(nodes.slice(0, 1));
  const [{ value }] = await until('the mismatch', async () => (await collect())['lock.node.mismatches']);
  expect(value).toBeGreaterThan(0);
});
