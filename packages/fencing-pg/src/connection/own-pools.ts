import pg from 'pg';
import { InvalidArgumentError } from '../errors.ts';
import { crashProof } from './crash-proof.ts';
import { clientClassOf, poolClassOf } from './pg-internals/client.ts';

/** How long the fence's own connections may take to open, unless the pool's options allow more. */
const CONNECT_TIMEOUT_MS = 10_000;
const SPARE_IDLE_MS = 2000;
const CONNECTION_STRING = /^(postgres(ql)?:\/\/|pg:\/\/|socket:|\/)/i;

const spareClients = new WeakSet<object>();

export function isSpare(client: pg.ClientBase): boolean {
  return spareClients.has(client);
}

/** The pool of a fence that was given none. */
export function poolFor(connectionString: unknown): pg.Pool {
  if (!isConnectionString(connectionString)) {
    // The value is not shown, since it may hold a password.
    const got = typeof connectionString === 'string' ? 'another string' : typeof connectionString;
    throw new InvalidArgumentError(
      'connectionString must be a URL such as postgres://user:password@host/database, with special ' +
        `characters percent-encoded, got ${got}.`,
    );
  }
  return new pg.Pool({ connectionString, Client: withConnectTimeout(pg.Client), allowExitOnIdle: true });
}

/** A small pool whose connections are opened and set up as those of `pool` are, and hold no process open. */
export function sparePoolFor(pool: pg.Pool, max: number): pg.Pool {
  const timeoutMs = Math.max(CONNECT_TIMEOUT_MS, pool.options.connectionTimeoutMillis ?? 0);
  const spare = new (poolClassOf(pool))({
    ...copyOf(pool.options),
    Client: withConnectTimeout(clientClassOf(pool), timeoutMs),
    connectionTimeoutMillis: 0,
    idleTimeoutMillis: SPARE_IDLE_MS,
    allowExitOnIdle: true,
    min: 0,
    max,
  });
  spare.on('connect', (client) => spareClients.add(client));
  // The application's listeners may set a role or a search path.
  for (const event of ['connect', 'acquire', 'release', 'remove'] as const) {
    spare.on(event as 'connect', (...args) => pool.emit(event, ...args));
  }
  crashProof(spare);
  return spare;
}

/** One connection to the pool's database, in no pool. */
export async function connectBeside(pool: pg.Pool, timeoutMs: number): Promise<pg.Client> {
  const client = new (clientClassOf(pool))({ ...copyOf(pool.options), connectionTimeoutMillis: timeoutMs });
  crashProof(client);
  await client.connect();
  return client;
}

/** A pool makes the password in its options unenumerable. */
function copyOf(options: pg.PoolConfig): pg.PoolConfig {
  return { ...options, password: options.password };
}

/** Given to the pool, `connectionTimeoutMillis` would also limit a healthy wait for a busy connection. */
function withConnectTimeout(Client: typeof pg.Client, timeoutMs = CONNECT_TIMEOUT_MS) {
  return class extends Client {
    constructor(options: pg.PoolConfig = {}) {
      super({ ...copyOf(options), connectionTimeoutMillis: options.connectionTimeoutMillis || timeoutMs });
    }
  };
}

function isConnectionString(value: unknown): value is string {
  if (typeof value !== 'string' || !CONNECTION_STRING.test(value)) return false;
  try {
    // pg parses the string here, and connects only when asked.
    new pg.Client(value);
    return true;
  } catch {
    return false;
  }
}
