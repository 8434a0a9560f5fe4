import { setTimeout as sleep } from 'node:timers/promises';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { expect, test } from 'vitest';
import { connectedLocker, onAll, untilAnswering, useNodes } from '../test/support/lockers.ts';
import { recordLockMetrics } from './metrics.ts';

const nodes = useNodes(3);

class OnDemandReader extends MetricReader {
  async onShutdown() {}
  async onForceFlush() {}
}

test('waits, holds, losses and node failures reach OpenTelemetry', async () => {
  const reader = new OnDemandReader();
  const locker = await connectedLocker(nodes, { timeoutMs: 15_000, ttlMs: 60_000 });
  const stop = recordLockMetrics(new MeterProvider({ readers: [reader] }).getMeter('locks'));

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

  const { metrics } = (await reader.collect()).resourceMetrics.scopeMetrics[0];
  const long = expect.toSatisfy((ms) => ms >= 50);
  expect(
    Object.fromEntries(metrics.map(({ descriptor, dataPoints }) => [descriptor.name, dataPoints])),
  ).toMatchObject({
    'lock.wait.duration': [{ value: { count: 2, max: long } }],
    'lock.hold.duration': [{ value: { count: 1, max: long } }],
    'lock.losses': [{ value: 1, attributes: { reason: 'gone' } }],
    'lock.node.failures': [{ value: 1, attributes: { node: new URL(nodes[0].url).host } }],
  });
});
