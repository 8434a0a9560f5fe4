import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { usePostgres } from '../../../test/support/bank.ts';
import { isPlain, parseStatement } from '../src/write/statement.ts';

const postgres = usePostgres();
const SEED = 1;

const ENDINGS = [
  ...['commit', 'commit work', 'commit and chain', 'end', 'end transaction', 'abort', 'abort and chain'],
  ...['rollback', 'rollback work', 'rollback transaction and chain', "prepare transaction 'x'"],
];
const OTHERS = [
  ...['select 1', 'select 1 as commit', 'with a as (select) select', 'savepoint commit_', 'release s'],
  ...['rollback to s', 'rollback work to s', 'rollback transaction to savepoint s', 'show all', 'values (1)'],
];

const words = (...choices: string[]) =>
  fc.array(fc.constantFrom(...choices), { maxLength: 3 }).map((all) => all.join(' '));
const DECOYS = ['commit', 'select', 'to', "'", '"', ';', 'é', '$$', '*', '/'];
const { gap } = fc.letrec((tie) => ({
  block: fc
    .tuple(words(...DECOYS, '--', '\n'), fc.oneof({ maxDepth: 3 }, fc.constant(''), tie('block')))
    .map(([text, nested]) => `/* ${text} ${nested} */`),
  line: fc
    .tuple(words(...DECOYS, '/*', '*/'), fc.constantFrom('\n', '\r'))
    .map(([text, end]) => `--${text}${end}`),
  gap: fc
    .array(fc.oneof(fc.constantFrom(' ', '\t', '\n', '\f', '/**/'), tie('block'), tie('line')), {
      minLength: 1,
      maxLength: 3,
    })
    .map((parts) => parts.join('')),
}));

/** One of the statements, in any case, with comments and white space before and between its words. */
function disguised(statements: string[]) {
  const lead = fc.array(fc.oneof(gap, fc.constant(';')), { maxLength: 3 });
  return fc.constantFrom(...statements).chain((statement) => {
    const parts = statement.split(' ').map((word) => fc.tuple(fc.mixedCase(fc.constant(word)), gap));
    return fc.tuple(lead, ...parts).map((all) => all.flat().join(''));
  });
}

function isRefused(text: string) {
  try {
    parseStatement(text);
    return false;
  } catch (error) {
    expect(error).toMatchObject({ code: 'INVALID_ARGUMENT' });
    return true;
  }
}

test('no disguise gets a statement that begins or ends a transaction through', async () => {
  const control = disguised([...ENDINGS, 'begin', 'begin work', 'start transaction']);
  await fc.assert(fc.property(control, isRefused), { seed: SEED, numRuns: 2000 });
});

test('no disguise gets another statement refused', async () => {
  await fc.assert(
    fc.property(disguised(OTHERS), (text) => !isRefused(text)),
    { seed: SEED, numRuns: 2000 },
  );
});

test('a statement that can commit part-way is never taken for a plain one', async () => {
  const committing = disguised(['call select_()', 'do $$ select $$']);
  await fc.assert(
    fc.property(committing, (text) => !isPlain(text)),
    { seed: SEED, numRuns: 1000 },
  );
});

test('the statements that are refused are those with which Postgres ends the transaction', async () => {
  const client = await (await postgres.openBank()).client();
  async function endsTransaction(text: string) {
    await client.query("begin; set local test.mark = 'set'; savepoint s");
    // With prepared transactions turned off, PREPARE TRANSACTION fails, and ends the transaction all the same.
    await client.query(text).catch((error) => expect(error.code).toBe('55000'));
    const [{ rows }] = await client.query("select current_setting('test.mark') as mark; rollback");
    return rows[0].mark !== 'set';
  }
  const agrees = async (text: string) => isRefused(text) === (await endsTransaction(text));
  await fc.assert(fc.property(disguised([...ENDINGS, ...OTHERS]), agrees), { seed: SEED, numRuns: 200 });
});
