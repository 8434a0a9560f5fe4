import type pg from 'pg';

/** Adds accounts, given as `{ id: balance }`, to the table that the tests, the demo and the benchmarks share. */
export async function addAccounts(pool: pg.Pool, balances: Record<number, number>) {
  await pool.query('create table if not exists accounts (id int primary key, balance int not null)');
  await pool.query('insert into accounts select * from unnest($1::int[], $2::int[])', [
    Object.keys(balances),
    Object.values(balances),
  ]);
}
