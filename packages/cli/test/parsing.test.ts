import { expect, test } from 'vitest';
import { Random } from '../../../test/random.ts';
import { formatDuration, parseDuration } from '../src/settings/duration.ts';
import { refuseUnknownVariables } from '../src/settings/environment.ts';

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

// A shell would drop these names, but Docker and Node's --env-file pass them on.
test.each(['\ufeffFENCED_REDLOCK_POSTGRES', 'FENCED_REDLOCK_POSTGRES ', 'export FENCED_REDLOCK_POSTGRES'])(
  'the variable name %j is refused',
  (name) =>
    expect(() => refuseUnknownVariables({ [name]: 'x' })).toThrow('Did you mean FENCED_REDLOCK_POSTGRES?'),
);
