// Each library as its users hold it, on a pool of its own. The libraries load on demand, since a child
// process needs only one. `open(url)` gives:
//   outside            the handle that is not a transaction
//   query(sql)         runs SQL on the pool
//   transaction(work)  calls `work(handle, run)` in a transaction, where `run(sql)` runs SQL in it
//   close()
import { once } from 'node:events';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import pg from 'pg';

/** With a pool of one, whatever reopens a connection reopens the transaction's. */
const max = 1;

/** pg asks every user for this listener. It covers only idle clients. */
const poolOn = (url, { Pool } = pg) => new Pool({ connectionString: url, max }).on('error', () => {});

async function openPg(url) {
  const pool = poolOn(url);
  return {
    outside: pool,
    query: (sql) => pool.query(sql),
    async transaction(work) {
      const client = await pool.connect();
      try {
        await client.query('begin');
        await work(client, (sql) => client.query(sql));
        await client.query('commit');
      } catch (error) {
        await client.query('rollback');
        throw error;
      } finally {
        client.release();
      }
    },
    close: () => pool.end(),
  };
}

function kyselyOn({ Kysely, sql }, dialect) {
  const db = new Kysely({ dialect });
  return {
    outside: db,
    query: (text) => sql.raw(text).execute(db),
    transaction: (work) => db.transaction().execute((trx) => work(trx, (text) => sql.raw(text).execute(trx))),
    close: () => db.destroy(),
  };
}

const openKysely = (kyselyName, pgName) => async (url) => {
  const kysely = await import(kyselyName);
  const pool = poolOn(url, (await import(pgName)).default);
  return kyselyOn(kysely, new kysely.PostgresDialect({ pool }));
};

function drizzleOn(db, close) {
  return {
    outside: db,
    query: async (sql) => db.execute(sql),
    transaction: (work) => db.transaction((tx) => work(tx, async (sql) => tx.execute(sql))),
    close,
  };
}

async function openDrizzleOnPg(url) {
  const { drizzle } = await import('drizzle-orm/node-postgres');
  const pool = poolOn(url);
  return drizzleOn(drizzle({ client: pool }), () => pool.end());
}

/** Neon's driver is a copy of pg that speaks through a WebSocket. */
export async function neonPoolOn(url) {
  const { createWebSocketStream, WebSocket, WebSocketServer } = await import('ws');
  const gateway = new WebSocketServer({ host: '127.0.0.1', port: 0 }).on('connection', (socket) => {
    const stream = createWebSocketStream(socket);
    pipeline(stream, connect(new URL(url).port, '127.0.0.1'), stream, () => socket.terminate());
  });
  await once(gateway, 'listening');
  const neon = await import('@neondatabase/serverless');
  Object.assign(neon.neonConfig, {
    webSocketConstructor: WebSocket,
    wsProxy: () => `127.0.0.1:${gateway.address().port}`,
    useSecureWebSocket: false,
    pipelineConnect: false,
  });
  const pool = poolOn(url, neon);
  return { pool, close: () => pool.end().finally(() => gateway.close()) };
}

async function openDrizzleOnNeon(url) {
  const { drizzle } = await import('drizzle-orm/neon-serverless');
  const { pool, close } = await neonPoolOn(url);
  return drizzleOn(drizzle({ client: pool }), close);
}

const postgresJs = async (name, url) => (await import(name)).default(url, { max });

const openDrizzleOnPostgresJs = (name) => async (url) => {
  const { drizzle } = await import('drizzle-orm/postgres-js');
  const client = await postgresJs(name, url);
  return drizzleOn(drizzle({ client }), () => client.end({ timeout: 0 }));
};

const openPostgresJs = (name) => async (url) => {
  const sql = await postgresJs(name, url);
  return {
    outside: sql,
    query: async (text) => sql.unsafe(text),
    transaction: (work) => sql.begin((tx) => work(tx, async (text) => tx.unsafe(text))),
    close: () => sql.end({ timeout: 0 }),
  };
};

async function openKyselyOnPostgresJs(url) {
  const { PostgresJSDialect } = await import('kysely-postgres-js');
  const postgres = await postgresJs('postgres3', url);
  return kyselyOn(await import('kysely'), new PostgresJSDialect({ postgres }));
}

async function openPrisma(url) {
  const { PrismaPg } = await import('@prisma/adapter-pg');
  const { PrismaClient } = await import('./out/generated/prisma/client.ts');
  const prisma = new PrismaClient({ adapter: new PrismaPg({ connectionString: url, max }) });
  const patience = { maxWait: 60_000, timeout: 60_000 };
  return {
    outside: prisma,
    query: async (sql) => prisma.$executeRawUnsafe(sql),
    transaction: (work) =>
      prisma.$transaction((tx) => work(tx, async (sql) => tx.$executeRawUnsafe(sql)), patience),
    close: () => prisma.$disconnect(),
  };
}

async function openKnex(url) {
  const { default: createKnex } = await import('knex');
  const knex = createKnex({ client: 'pg', connection: url, pool: { min: 0, max }, log: { warn() {} } });
  return {
    outside: knex,
    query: async (sql) => knex.raw(sql),
    transaction: (work) => knex.transaction((trx) => work(trx, async (sql) => trx.raw(sql))),
    close: () => knex.destroy(),
  };
}

async function openSequelize(url) {
  const { Sequelize } = await import('sequelize');
  const sequelize = new Sequelize(url, { dialectModule: pg, logging: false, pool: { max } });
  return {
    outside: sequelize,
    query: (sql) => sequelize.query(sql),
    transaction: (work) =>
      sequelize.transaction((transaction) =>
        work(transaction, (sql) => sequelize.query(sql, { transaction })),
      ),
    close: () => sequelize.close(),
  };
}

const openTypeOrm = (name) => async (url) => {
  const { DataSource } = await import(name);
  const source = await new DataSource({ type: 'postgres', url, poolSize: max, driver: pg }).initialize();
  return {
    outside: source.manager,
    query: (sql) => source.query(sql),
    transaction: (work) => source.transaction((manager) => work(manager, (sql) => manager.query(sql))),
    close: () => source.destroy(),
  };
};

const openMikroOrm = (load) => async (url) => {
  const { MikroORM } = await load();
  const orm = await MikroORM.init({
    clientUrl: url,
    entities: [],
    discovery: { warnWhenNoEntities: false },
    pool: { min: 0, max },
    logger() {},
  });
  return {
    outside: orm.em.fork(),
    query: (sql) => orm.em.getConnection().execute(sql),
    transaction: (work) => orm.em.fork().transactional((em) => work(em, (sql) => em.execute(sql))),
    close: () => orm.close(true),
  };
};

export const SUPPORTED = {
  pg: openPg,
  'Kysely 0.29': openKysely('kysely', 'pg'),
  'Kysely 0.28 on another copy of pg': openKysely('kysely28', 'pg8.11'),
  'Drizzle on pg': openDrizzleOnPg,
  'Drizzle on Neon': openDrizzleOnNeon,
  'Drizzle on postgres.js 4': openDrizzleOnPostgresJs('postgres'),
  'postgres.js 4': openPostgresJs('postgres'),
  'Prisma 7': openPrisma,
  'Knex 3': openKnex,
  'Sequelize 6': openSequelize,
  'TypeORM 1': openTypeOrm('typeorm'),
  'TypeORM 0.3': openTypeOrm('typeorm03'),
  'MikroORM 6': openMikroOrm(() => import('@mikro-orm/postgresql')),
  'MikroORM 7': openMikroOrm(() => import('@fenced-redlock/test-mikro-orm7')),
};

/** The oldest that guard accepts. Its errors do not say enough for `explain` to be sure of a rollback. */
export const openOldestPostgresJs = openPostgresJs('postgres4.0');

export const REFUSED = {
  'postgres.js 3.4': openPostgresJs('postgres3'),
  'Drizzle on postgres.js 3.4': openDrizzleOnPostgresJs('postgres3'),
  'Kysely on postgres.js 3.4': openKyselyOnPostgresJs,
};
