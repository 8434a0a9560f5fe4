import { createRequire } from 'node:module';
import { context, SpanStatusCode } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { IORedisInstrumentation } from '@opentelemetry/instrumentation-ioredis';
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { DEPOSIT } from '../test/support/bank.ts';
import { failure } from '../test/support/failure.ts';
import { PATIENT } from '../test/support/kinds.ts';
import { useServers } from '../test/support/processes.ts';
import { recordLockSpans } from './metrics.ts';

const { servers, newLocker, newBank } = useServers(3);

const exporter = new InMemorySpanExporter();
const provider = new TracerProvider({ spanProcessors: [new SimpleSpanProcessor({ exporter })] });
context.setGlobalContextManager(new AsyncLocalStorageContextManager());
const tracer = provider.getTracer('test');
// By default a command outside any trace gets no span, which would look the same as no instrumentation.
new IORedisInstrumentation({ requireParentSpan: false }).setTracerProvider(provider);
// The instrumentation sees only what is required, and not what is imported.
const { Redis } = createRequire(import.meta.url)('ioredis');

beforeEach(() => {
  exporter.reset();
  return recordLockSpans(tracer);
});

/** Runs `work` as a request with a trace of its own. Gives a function that lists the other spans in it. */
function request(work) {
  return tracer.startActiveSpan('request', async (span) => {
    await work();
    const { traceId } = span.spanContext();
    return () => exporter.getFinishedSpans().filter((one) => one.spanContext().traceId === traceId);
  });
}

const namesIn = (spans) => spans().map(({ name }) => name);
const batchSpans = () => exporter.getFinishedSpans().filter(({ name }) => name === 'evalsha');

function ownClients() {
  const clients = servers.nodes.map(({ url }) => new Redis(url));
  onTestFinished(() => {
    for (const client of clients) client.disconnect();
  });
  return clients;
}

test.each([
  ['URLs', () => ({})],
  ["the user's clients", () => ({ nodes: ownClients() })],
])("over %s, a LOCK_BUSY is one span in its caller's trace, with the error", async (key, options) => {
  await newLocker(PATIENT).acquireFenced(key);
  // This is its first call, so its connections and subscriptions begin inside the request.
  const locker = newLocker({ ...PATIENT, ...options() });
  const spans = await request(() => failure(locker.acquireFenced(key, { waitMs: 1000 })));
  await locker.close();

  expect(namesIn(spans)).toEqual(['lock acquire']);
  expect(spans()[0]).toMatchObject({
    attributes: { 'lock.keys': [key], 'lock.mode': 'exclusive', 'error.type': 'LOCK_BUSY' },
    status: { code: SpanStatusCode.ERROR, message: expect.stringContaining('within 1000 ms') },
    events: [{ name: 'exception' }],
  });
  expect(batchSpans().length).toBeGreaterThan(3);
});

test('requests that share batches and wait for each other have their own spans, and none of a batch', async () => {
  const { fence } = await newBank();
  const lockers = [0, 1].map(() => newLocker({ fence, ...PATIENT }));
  const traces = await Promise.all(
    Array.from({ length: 12 }, (_, i) =>
      request(() =>
        lockers[i % 2].withFenced(`key ${i % 3}`, i % 4 ? {} : { limit: 2 }, async (token) => {
          await token.extend();
          await fence.fencedUpdate(token, DEPOSIT);
        }),
      ),
    ),
  );
  await Promise.all(lockers.map((locker) => locker.close()));

  for (const [i, spans] of traces.entries()) {
    // A claim that loses a race is made again.
    expect([...new Set(namesIn(spans))]).toEqual(['fence claim', 'lock acquire', 'fence fencedUpdate']);
    expect(new Set(spans().flatMap(({ attributes }) => attributes['lock.keys']))).toEqual(
      new Set([`key ${i % 3}`]),
    );
  }
  expect(batchSpans().length).toBeGreaterThan(3);
});

test("no other use of a locker puts a Redis command in its caller's trace", async () => {
  const [locker, other] = [newLocker(PATIENT), newLocker(PATIENT)];
  const spans = await request(async () => {
    const watching = other.watch('led');
    await watching.next();
    await locker.lead('led', { minHoldMs: 60_000 }, () => watching.next());
    await watching.return();
    await other.forceRelease('led');
    await other.adopt(await locker.acquireFenced('adopted'));
    await Promise.all([locker.close(), other.close()]);
  });
  expect(namesIn(spans)).toEqual(['lock acquire', 'lock acquire']);
});

test('a refused write, and one to a closed fence, are spans with their errors', async () => {
  const { fence } = await newBank();
  const locker = newLocker({ fence, ...PATIENT });
  const stale = await locker.withFenced('stale', (token) => token);
  await locker.acquireFenced('stale');
  const spans = await request(async () => {
    await failure(fence.fencedTransaction(stale, () => {}));
    await fence.close();
    await failure(fence.fencedUpdate(stale, DEPOSIT));
  });
  expect(spans()).toMatchObject([
    { name: 'fence fencedTransaction', attributes: { 'error.type': 'STALE_TOKEN' } },
    { name: 'fence fencedUpdate', attributes: { 'error.type': 'FENCE_CLOSED' } },
  ]);
});
