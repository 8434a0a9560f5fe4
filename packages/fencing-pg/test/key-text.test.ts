import { expect, test } from 'vitest';
import { token, usePostgres } from '../../../test/support/bank.ts';
import { failure } from '../../../test/support/failure.ts';

const postgres = usePostgres();

/** A type, a value, its one key, and a setting under which Postgres writes that value differently. */
const CASES = [
  ['timestamptz', '2027-01-02 10:00+00', '2027-01-02 10:00:00+00', "timezone = 'Asia/Tokyo'"],
  ['timestamp', '2027-01-02 10:00', '2027-01-02 10:00:00', 'datestyle = German'],
  ['date', '2027-01-02', '2027-01-02', 'datestyle = SQL'],
  ['interval', '1 day', '1 day', 'intervalstyle = iso_8601'],
  ['float8', '0.30000000000000004', '0.30000000000000004', 'extra_float_digits = 0'],
  ['float4', '1.2345678', '1.2345678', 'extra_float_digits = -3'],
  ['bytea', 'ab', '\\x6162', 'bytea_output = escape'],
  ['day', '2027-01-02', '2027-01-02', 'datestyle = SQL'],
  ['day[]', '{2027-01-02}', '{2027-01-02}', 'datestyle = SQL'],
  ['daterange', '[2027-01-02,)', '[2027-01-02,)', 'datestyle = SQL'],
  ['datemultirange', '{[2027-01-02,)}', '{[2027-01-02,)}', 'datestyle = SQL'],
  ['stay', '(2027-01-02)', '(2027-01-02)', 'datestyle = SQL'],
  ['point', '(1.2345678,1)', '(1.2345678,1)', 'extra_float_digits = -12'],
  ['regclass', 'accounts', 'public.accounts', 'quote_all_identifiers = on'],
];

test('a row has one key, whatever its type and the settings of the session', async () => {
  const { fence, rows, pool } = await postgres.openBank();
  await rows('create domain day as date; create type stay as (arrival date)');
  for (const [n, [type, value, text, setting]] of CASES.entries()) {
    await rows(`create table t${n} (k ${type})`);
    await fence.protect({ table: `t${n}`, key: [`${n}:`, { column: 'k' }] });
    const insert = `insert into t${n} values ('${value}')`;
    const write = async (key: string) => {
      await fence.claim(token(1, key));
      await fence.fencedTransaction(token(1, key), async ({ query }) => {
        await query(`set local ${setting}`);
        await query(insert);
      });
    };
    const results = await pool.query(`begin; set local ${setting}; select '${value}'::${type}::text; commit`);
    const [sessionText] = Object.values(results[2].rows[0]);
    expect(sessionText, type).not.toBe(text);

    const refusal = await failure(write(`${n}:${sessionText}`));
    expect(refusal.message, type).toContain(`needs a guard for ${JSON.stringify(`${n}:${text}`)}`);
    await write(`${n}:${text}`);
    await fence.fencedUpdate(token(1, `${n}:${text}`), `update t${n} set k = k`);
    await fence.fencedUpdate(token(1, `${n}:${text}`), `delete from t${n}`);
  }
});

test('protectedTables gives back what protect was given, and follows renames', async () => {
  const { fence, rows } = await postgres.openBank();
  const odd = `hashtextextended(new.a, 'b' "c" \\ é`;
  const quoted = `"${odd.replaceAll('"', '""')}"`;
  await rows(
    `create table ${quoted} (id int, ${quoted} money) partition by list (id);
     create table one partition of ${quoted} default`,
  );
  expect(await fence.protectedTables()).toEqual([]);
  await fence.protect({ table: odd, key: [odd, { column: odd }, '', { column: 'id' }] });
  await rows(`alter table ${quoted} rename id to "user"`);
  expect(await fence.protectedTables()).toEqual([
    {
      table: `public.${odd}`,
      key: [odd, { column: odd }, '', { column: 'user' }],
      allowShared: false,
      outdated: false,
    },
  ]);
  await fence.claim(token(1, `${odd}$5.001`));
  await fence.fencedUpdate(token(1, `${odd}$5.001`), `insert into ${quoted} values (1, 5)`);
});
