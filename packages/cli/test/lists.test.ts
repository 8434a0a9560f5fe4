import { describe, expect, test } from 'vitest';
import { Arguments } from '../src/settings/arguments.ts';
import { fenceAddresses } from '../src/settings/fence-list.ts';
import { parseNodes } from '../src/settings/node-list.ts';

// These lists are only parsed. Nothing connects to their hosts.
const fencesIn = (list) =>
  fenceAddresses(new Arguments(['doctor', '--postgres', list])).map((fence) => fence.connectionString);
const nodesIn = (list) =>
  parseNodes(new Arguments(['doctor', '--nodes', list]).list('nodes')).map(({ url }) =>
    decodeURIComponent(url.href),
  );

const LISTS = [
  'A,B',
  'A B',
  'A;B',
  'A ; B;',
  'A,\r\nB,',
  '"A,B"',
  '"A","B"',
  "'A', 'B'",
  '"A" "B"',
  '"A";"B"',
];
const fill = (list, a, b) => list.replace(/[AB]/g, (letter) => (letter === 'A' ? a : b));

function expectQuietRefusal(read) {
  expect(read).toThrow(
    expect.objectContaining({
      code: 'INVALID_ARGUMENT',
      message: expect.not.stringMatching(/hunter2|h1|h2/),
    }),
  );
}

describe('a list of databases', () => {
  test.each(LISTS)('may be written as %j', (list) => {
    const second = 'postgresql://b:hunter2@h2/db';
    for (const first of ['postgres://a:x@h1/db', 'postgres://a:x@h1/db?application_name=x']) {
      expect(fencesIn(fill(list, first, second))).toEqual([first, second]);
    }
  });

  test.each([
    `postgres://a:p@s,s;w"o'r=d@h1/db`,
    'postgres://a:x@/db?host=/var/run/postgresql',
    'postgres://%2Fvar%2Frun%2Fpostgresql/db',
    'postgres://[::1]:5432/my db',
    'postgres://h1/db?user=me@server&password=a:b@c',
    'postgres://h1/db?options=-c search_path=a,"B"',
  ])('leaves %s whole', (url) => expect(fencesIn(url)).toEqual([url]));

  test.each([
    'postgres://h1/db|postgres://b:hunter2@h2/db',
    'postgres://h1/dbpostgres://b:hunter2@h2/db',
    'postgres://h1/db,"postgres://b:hunter2@h2/db"',
    'postgres://h1/db,mysql://b:hunter2@h2/db',
    'postgres://h1/db,b:hunter2@h2/db',
    'postgres://h1/db?application_name=x|postgres://h2/db',
    'postgres://h1/db?application_name=x,b:hunter2@h2/db',
    'postgres://h1/db?application_name=x # was postgres://h2/db',
    'postgres://h1/db host=h2 password=hunter2',
    'postgres://h1/db&password=hunter2',
    'postgres://h1;password=hunter2',
    'postgres://h1/db?user=a;password=hunter2',
    'postgres://a:12/hunter2@h1/db',
    'postgres://a:x@hunter2?y@h1/db',
    '["postgres://h1/db","postgres://b:hunter2@h2/db"]',
    ',',
  ])('is refused, and not quoted, as %s', (list) => expectQuietRefusal(() => fencesIn(list)));
});

describe('a list of nodes', () => {
  test.each(LISTS)('may be written as %j', (list) => {
    const second = 'rediss://:hunter2@h2:6379';
    for (const first of ['redis://:a;b@h1:6379', 'redis+sentinel://h1/locks?sentinelPassword=a;b']) {
      expect(nodesIn(fill(list, first, second))).toEqual([first, second]);
    }
    expect(nodesIn(fill(list, 'h1:6379', 'h2'))).toEqual(['redis://h1:6379', 'redis://h2']);
  });

  test.each([
    'redis://h1?family=4|redis://h2',
    'redis://h1;h2',
    'redis+sentinel://h1/locks?sentinelPassword=x|redis://h2',
    'redis+sentinel://h1/locks;password=hunter2',
    'redis+cluster://h1?seed=h2;password=hunter2',
    'redis://h1;password=hunter2',
    'h1:6379,password=hunter2',
  ])('is refused, and not quoted, as %s', (list) => expectQuietRefusal(() => nodesIn(list)));
});
