import { expect, test } from 'vitest';
import { Random } from '../../../test/random.ts';
import { formatDuration, parseDuration } from '../src/settings/duration.ts';
import { refuseUnknownVariables } from '../src/settings/environment.ts';
import { parseNodes } from '../src/settings/node-list.ts';

const SEEDS = Array.from({ length: 2000 }, (_, seed) => seed);
const parse = (text) => parseDuration('--ttl', text);

const UNITS = [
  { ms: 604_800_000, names: ['w', 'week', 'weeks'] },
  { ms: 86_400_000, names: ['d', 'D', 'day', 'days'] },
  { ms: 3_600_000, names: ['h', 'H', 'hr', 'hours'] },
  { ms: 60_000, names: ['m', 'min', 'Min', 'mins', 'minutes'] },
  { ms: 1000, names: ['s', 'sec', 'seconds'] },
  { ms: 1, names: ['ms', 'milliseconds'] },
];

function randomDuration(random) {
  const units = random.sample(UNITS, random.integer(1, 3)).sort((a, b) => b.ms - a.ms);
  const terms = units.map(({ ms, names }) => {
    const amount = random.integer(0, 400) / random.pick(1, 1, 4);
    return { ms: amount * ms, text: `${amount}${random.pick('', ' ')}${random.pick(...names)}` };
  });
  const ms = Math.round(terms.reduce((sum, term) => sum + term.ms, 0));
  return { ms, text: terms.map(({ text }) => text).join(random.pick('', ' ')) };
}

test.each([
  ['1h30m', 5_400_000],
  ['1 min', 60_000],
  ['.5s', 500],
  ['1mo', 2_629_800_000],
  ['0', 0],
  ['Forever', Infinity],
])('%s is a time', (text, ms) => expect(parse(text)).toBe(ms));

test.each([
  '1M',
  '1H30M',
  '30',
  '1h30',
  '1:30',
  '1,5h',
  '1e3s',
  '-1s',
  '1m 2d',
  '5m5m',
  '1 fortnight',
  '1group',
  'h',
  '',
])('%j is refused, not guessed at', (text) => expect(() => parse(text)).toThrow(/^--ttl (must|has)/));

test('a time is the sum of its terms however they are spelt, and reads back from its printed form', () => {
  for (const seed of SEEDS) {
    const { text, ms } = randomDuration(new Random(seed));
    expect(parse(text), `seed ${seed}: ${text}`).toBe(ms);
    expect(parse(formatDuration(ms)), `seed ${seed}`).toBe(ms);
  }
});

test('no stray character in a time is skipped', () => {
  for (const seed of SEEDS) {
    const random = new Random(seed);
    const { text } = randomDuration(random);
    const at = random.integer(0, text.length);
    const spoilt = text.slice(0, at) + random.pick(...',:-+_/#x٣') + text.slice(at);
    expect(() => parse(spoilt), `seed ${seed}: ${spoilt}`).toThrow(/^--ttl (must|has)/);
  }
});

function randomNode(random, index, { isEncoded }) {
  const host =
    random.pick(`redis-${index}`, `10.0.0.${index}`, `[fd00::${index + 1}]`) +
    `:${random.integer(1, 65_535)}`;
  const middle = Array.from({ length: random.integer(1, 4) }, () => random.pick(...'a1é:@/?#%, +&="')).join(
    '',
  );
  const password = `hunter${middle}secret`;
  const authority = `app:${isEncoded ? encodeURIComponent(password) : password}@${host}`;
  return random.pick(
    { host, password: '', kind: undefined, text: `redis://${host}` },
    { host, password, kind: undefined, text: `${random.pick('redis', 'rediss')}://${authority}/2` },
    { host, password, kind: 'cluster', text: `redis+cluster://${authority}?seed=other:7000` },
    { host, password, kind: 'sentinel', text: `rediss+sentinel://${authority}/locks/1` },
  );
}

function randomList(random, options) {
  const nodes = Array.from({ length: random.integer(1, 5) }, (_, index) =>
    randomNode(random, index, options),
  );
  // Only a group may not be followed by a bare address.
  const texts = nodes.map(({ text, host, password }, index) =>
    !password && !nodes[index - 1]?.kind && random.chance(0.5) ? host : text,
  );
  const list = texts.map((text) => text + random.pick(',', ', ', ' ', '\n', ',\r\n', '\t')).join('');
  return { list, expected: nodes.map(({ host, password, kind }) => ({ host, password, kind })) };
}

const readList = (list) =>
  parseNodes([list]).map(({ url, group }) => ({
    host: url.host,
    password: decodeURIComponent(url.password),
    kind: group?.kind,
  }));

test('a list gives its nodes in order, however they are separated', () => {
  for (const seed of SEEDS) {
    const { list, expected } = randomList(new Random(seed), { isEncoded: true });
    expect(readList(list), `seed ${seed}: ${list}`).toEqual(expected);
  }
});

test('a password that is not encoded is read rightly, or refused without being shown', () => {
  let refusals = 0;
  for (const seed of SEEDS) {
    const { list, expected } = randomList(new Random(seed), { isEncoded: false });
    let nodes;
    try {
      nodes = readList(list);
    } catch ({ code, message }) {
      expect(code, `seed ${seed}: ${list}`).toBe('INVALID_ARGUMENT');
      expect(message).not.toMatch(/hunter|secret/);
      refusals++;
      continue;
    }
    // A % before two hex digits is an escape, so only the addresses are certain.
    expect(
      nodes.map(({ host }) => host),
      `seed ${seed}: ${list}`,
    ).toEqual(expected.map(({ host }) => host));
  }
  expect(refusals).toBeGreaterThan(SEEDS.length / 4);
  expect(refusals).toBeLessThan(SEEDS.length);
});

// A shell would drop these names, but Docker and Node's --env-file pass them on.
test.each(['\ufeffFENCED_REDLOCK_POSTGRES', 'FENCED_REDLOCK_POSTGRES ', 'export FENCED_REDLOCK_POSTGRES'])(
  'the variable name %j is refused',
  (name) =>
    expect(() => refuseUnknownVariables({ [name]: 'x' })).toThrow('Did you mean FENCED_REDLOCK_POSTGRES?'),
);
