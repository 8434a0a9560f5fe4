import { tracingChannel } from 'node:diagnostics_channel';
import { expect, test } from 'vitest';
import { startTracing } from './stacks.ts';

const { tracer, spans } = startTracing('otel-pg0.76');
const { DEPOSIT, token, usePostgres } = await import('../support/bank.ts');
const postgres = usePostgres();

// What a user's subscriber does: a span for each claim and write, under whichever span is active.
for (const name of ['claiming', 'writing']) {
  tracingChannel(`fenced-redlock:${name}`).subscribe({
    start: (context) => Object.assign(context, { span: tracer.startSpan(name) }),
    asyncEnd: ({ span }) => span.end(),
  });
}

test("each request's trace has its own claim and write, and none has the batch", async () => {
  const { fence } = await postgres.openBank();
  const before = spans().length;
  const traceIds = await Promise.all(
    [0, 1, 2, 3].map((n) =>
      tracer.startActiveSpan('request', async (span) => {
        await fence.claim(token(1, `key:${n}`));
        await fence.fencedUpdate(token(1, `key:${n}`), DEPOSIT);
        span.end();
        return span.spanContext().traceId;
      }),
    ),
  );
  const label = ({ name, attributes }) => attributes['db.query.text'] ?? attributes['db.statement'] ?? name;
  for (const traceId of traceIds) {
    const own = spans().filter((span) => span.spanContext().traceId === traceId);
    expect(own.map(label).filter((name) => !name.includes('connect'))).toEqual([
      'claiming',
      expect.stringContaining(DEPOSIT),
      'writing',
      'request',
    ]);
  }
  expect(
    spans()
      .slice(before)
      .filter((span) => label(span).includes('fence_claim')),
  ).not.toEqual([]);
});

test("the SQL commenter's trace id reaches Postgres with a guarded statement", async () => {
  const { fence } = await postgres.openBank();
  await fence.claim(token(1));
  await tracer.startActiveSpan('request', async (span) => {
    const { rows } = await fence.fencedUpdate(token(1), 'select current_query()');
    expect(rows[0].current_query).toContain(span.spanContext().traceId);
    span.end();
  });
});
