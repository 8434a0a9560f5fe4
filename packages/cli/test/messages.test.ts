import { LockLostError, NoQuorumError } from '@fenced-redlock/lock';
import { expect, test } from 'vitest';
import { messageOf } from '../src/messages.ts';

test('a lease that expires during a recovery names the flag, not the option', () => {
  const outage = new NoQuorumError(
    ['a'],
    [{ node: 'one', cause: new Error('in recovery'), recoveringMs: 5 }],
  );
  const message = messageOf(new LockLostError(['a'], 'expired', outage));
  expect(message).toMatch(/it expired.*one: in recovery.*--recovery/);
  expect(message).not.toContain('recoveryMs');
});
