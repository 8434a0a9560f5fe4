import { expect, test } from 'vitest';
import { lockerOn, useNodes } from '../../../test/support/lockers.ts';

const nodes = useNodes(1);

const DOCUMENTED = ['extend', 'keys', 'mode', 'owner', 'release', 'remainingMs', 'signal', 'value'];
/** What the language itself looks for. */
const HOOKS = ['constructor', 'toJSON'];

function membersOf(object) {
  if (object === null || object === Object.prototype) return [];
  const own = Object.getOwnPropertyNames(object).filter((name) => !HOOKS.includes(name));
  return [...new Set([...own, ...membersOf(Object.getPrototypeOf(object))])].sort();
}

test('a token has its documented members and no others', async () => {
  const locker = lockerOn(nodes);
  const token = await locker.acquireFenced('a');
  // `adoption` and `permits` have a value only on the tokens that they apply to.
  const present = (one) => membersOf(one).filter((name) => one[name] !== undefined);
  expect(present(token)).toEqual(DOCUMENTED);
  expect(await locker.withFenced('b', present)).toEqual(DOCUMENTED);
  expect(present(await locker.adopt(JSON.stringify(token)))).toEqual(['adoption', ...DOCUMENTED]);
  expect(Object.keys(JSON.parse(JSON.stringify(token)))).toEqual(['keys', 'value', 'owner']);
});
