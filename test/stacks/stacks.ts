// Each way in which an application gives the fence its connections. Call one before anything loads pg.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

const poolOf = (name, options?) => (url) => ({
  pool: new (require(name).Pool)({ connectionString: url, ...options }),
});

/** OpenTelemetry's instrumentation of pg, with the SQL commenter. */
export function startTracing(instrumentation, options?) {
  const sdk = require('@opentelemetry/sdk-trace');
  const exporter = new sdk.InMemorySpanExporter();
  const provider = new sdk.TracerProvider({ spanProcessors: [new sdk.SimpleSpanProcessor({ exporter })] });
  const { AsyncLocalStorageContextManager } = require('@opentelemetry/context-async-hooks');
  require('@opentelemetry/api').context.setGlobalContextManager(new AsyncLocalStorageContextManager());
  const { PgInstrumentation } = require(instrumentation);
  new PgInstrumentation({ addSqlCommenterCommentToQueries: true, ...options }).setTracerProvider(provider);
  // The instrumentation sees only what is required, and not what is imported.
  require('pg');
  return { tracer: provider.getTracer('test'), spans: () => exporter.getFinishedSpans() };
}

const traced = (instrumentation, options?) => (url) => {
  startTracing(instrumentation, options);
  return poolOf('pg')(url);
};

export const STACKS = {
  'OpenTelemetry 0.40': traced('otel-pg0.40'),
  'OpenTelemetry 0.76': traced('otel-pg0.76'),
  'OpenTelemetry 0.80': traced('otel-pg0.80', { enableTraceContextPropagation: true }),
  'pg 8.11': poolOf('pg8.11'),
  'pg 8.16': poolOf('pg8.16'),
  'pg 8.22': poolOf('pg8.22'),
  'a pool of 1': poolOf('pg', { max: 1 }),
  'a connection string': (url) => ({ connectionString: url }),
  Neon(url, webSocketPort) {
    Object.assign(require('@neondatabase/serverless').neonConfig, {
      webSocketConstructor: require('ws'),
      wsProxy: () => `127.0.0.1:${webSocketPort}`,
      useSecureWebSocket: false,
      pipelineConnect: false,
    });
    return poolOf('@neondatabase/serverless')(url);
  },
};
